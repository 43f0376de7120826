"""Tells a result to people, as summaries, listings and the HTML page."""
