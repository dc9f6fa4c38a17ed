"""Judging a lot against its claims, with whichever solver suits its size."""
