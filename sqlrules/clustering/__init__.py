"""k-means, and the descriptions of its clusters."""
