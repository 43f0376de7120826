"""Picks association rules to show, and words them."""
