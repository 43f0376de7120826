"""Finds a scorecard's rules, and fits their points."""
