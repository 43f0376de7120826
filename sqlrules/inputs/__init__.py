"""Reads users' data: a file becomes a table, and a table becomes basket lines or coded features."""
