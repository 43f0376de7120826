"""Opens whatever a user names as the source, and gives it as a table."""
