"""The catalogue folder: reading it, and publishing it."""
