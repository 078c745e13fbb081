"""Reading anyone's table into a `Dataset`: never by guessing where a guess could mislead."""
