"""Reads text files and sheets into stored tables. No row is dropped or reshaped in silence."""
