"""Solving a set by reasoning, as a player would: its grade, and its hints."""
