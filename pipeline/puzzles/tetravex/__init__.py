"""Tetravex sets: the model, the compiled solver and grader, the hints and the search."""
