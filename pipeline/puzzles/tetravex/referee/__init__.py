"""The second solver for Tetravex sets: the rules of the game, written as plain code.

It uses the standard library alone and shares no code with the generator, so a fault in one
cannot hide itself in the other.
"""
