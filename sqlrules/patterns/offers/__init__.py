"""Ranks the items to offer beside each item, and tests rules on later baskets."""
