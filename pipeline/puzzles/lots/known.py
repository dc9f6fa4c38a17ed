"""What complete enumerations have shown about minimal lots. docs/puzzles.md gives the sources."""

from typing import NamedTuple

from pipeline.core.values import Size


class Known(NamedTuple):
    highest_par: int
    absent_pars: tuple[int, ...]
    """Below the highest."""
    most_vehicles: int


KNOWN = {
    (Size(5, 5), 0): Known(20, (17, 19), 11),
    (Size(6, 6), 0): Known(51, (), 16),
    (Size(6, 6), 1): Known(60, (1, 2, 56, 57, 58, 59), 15),
    (Size(6, 6), 2): Known(58, (1, 2, 3, 56, 57), 15),
}
"""By size and walls."""
