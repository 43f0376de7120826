"""Finds the frequent itemsets, level by level."""
