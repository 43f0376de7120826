"""Decision rules: learning an ordered list of them, and applying it."""
