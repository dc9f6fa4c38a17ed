"""The compiled solver and grader for Tetravex sets."""
