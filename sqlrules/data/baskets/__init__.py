"""Reads a table of any shape as basket lines."""
