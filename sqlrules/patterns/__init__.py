"""Frequent itemsets, association rules, and matching rules to baskets."""
