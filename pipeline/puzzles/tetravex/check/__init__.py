"""Judging a Tetravex set against its claims."""
