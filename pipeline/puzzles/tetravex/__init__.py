"""Tetravex sets: their model, generator, solvers, hints, readers and pictures."""
