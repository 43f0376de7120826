"""Learns decision rules, and applies them."""
