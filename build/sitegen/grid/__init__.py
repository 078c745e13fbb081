"""What the stored seed grid shows. The home page, the story and the lesson draw on it."""
