"""Seeded random numbers that are the same on every machine and Python version."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Rng:
    """A stream of random numbers, seeded by a string.

    Python promises the values of `random()` across versions, but not those of `randrange`,
    `choice` or `shuffle`, so everything here derives from `random()`.
    """

    def __init__(self, name: str) -> None:
        self.fraction = random.Random(name).random

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())
