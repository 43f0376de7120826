"""Turns basket lines into bit masks, which mining and matching both work on."""
