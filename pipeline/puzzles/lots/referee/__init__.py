"""The second solver for lots: the rules of the game, and a plain search of one position at a time.

It shares no code with the generator, so a fault in one cannot hide itself in the other.
"""
