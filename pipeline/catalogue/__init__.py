"""The catalogue folder: its schemas, and reading and publishing it."""
