"""The second solvers: the rules, executable.

They use the standard library alone and share no code with the generator, so a fault in one
cannot hide itself in the other.
"""


class GaveUpError(Exception):
    """A search reached its limit. That says nothing about the level."""
