"""Splits itemsets into rules, and keeps those that are asked for."""
