"""Turns a source's table into baskets, or into features to learn from."""
