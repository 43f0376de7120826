"""The command line: a thin layer that turns flags into calls of the Python functions."""
