"""Finds what comes after what: frequent sequences of steps, and their rules."""
