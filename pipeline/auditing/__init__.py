"""Solving levels, and checking what their files claim about them."""
