"""Finds the groups of rows whose target is unusual, or that account for its change."""
