"""The second solver: the rules, executable.

It uses the standard library alone and shares no code with the generator, so a fault in one
cannot hide itself in the other.
"""
