"""The training rows as codes, and the counts that every search asks of them."""
