"""What several commands need: a run, its options, and stored results."""
