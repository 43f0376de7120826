"""Finds what differs from a baseline segment, and which items avoid each other."""
