"""The compiled solver for lots, and the census that is built on it."""
