"""A finished study in sentences, which claim no more than its verdicts."""
