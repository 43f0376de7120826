"""Renders and runs SQL."""
