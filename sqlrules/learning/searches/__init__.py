"""The ways to find one rule."""
