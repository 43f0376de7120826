"""Puts rules together into an ordered list, and prunes it."""
