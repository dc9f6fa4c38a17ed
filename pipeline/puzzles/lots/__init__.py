"""Parking lots: the model, the compiled sweep and the search."""
