"""Finds the baskets that hold given itemsets, for scores and recommendations."""
