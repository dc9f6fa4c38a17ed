"""What censuses have shown about minimal lots. docs/census.md has the same table."""

from typing import NamedTuple

from pipeline.core.values import Size


class Known(NamedTuple):
    highest_par: int
    """0 if there is no lot at all."""
    absent_pars: tuple[int, ...]
    """Below the highest."""
    most_vehicles: int


KNOWN = {
    (Size(4, 4), 0): Known(7, (), 6),
    (Size(4, 4), 1): Known(0, (), 0),
    (Size(4, 4), 2): Known(0, (), 0),
    (Size(4, 5), 0): Known(8, (), 8),
    (Size(4, 5), 1): Known(8, (1, 2), 7),
    (Size(4, 5), 2): Known(6, (1, 2, 3, 4), 6),
    (Size(4, 6), 0): Known(11, (), 10),
    (Size(4, 6), 1): Known(10, (1, 2), 9),
    (Size(4, 6), 2): Known(8, (1, 2, 3, 4), 8),
    (Size(4, 7), 0): Known(14, (), 12),
    (Size(5, 4), 0): Known(9, (), 8),
    (Size(5, 4), 1): Known(0, (), 0),
    (Size(5, 4), 2): Known(0, (), 0),
    (Size(5, 5), 0): Known(20, (17, 19), 11),
    (Size(5, 5), 1): Known(21, (1, 2), 11),
    (Size(5, 5), 2): Known(18, (1, 2, 3), 9),
    (Size(5, 6), 0): Known(28, (), 13),
    (Size(6, 4), 0): Known(15, (13,), 10),
    (Size(6, 4), 1): Known(11, (1, 2, 3, 4), 9),
    (Size(6, 4), 2): Known(0, (), 0),
    (Size(6, 5), 0): Known(34, (28, 30, 31, 33), 13),
    (Size(6, 6), 0): Known(51, (), 16),
    (Size(7, 4), 0): Known(21, (), 11),
    (Size(6, 6), 1): Known(60, (1, 2, 56, 57, 58, 59), 15),
    (Size(6, 6), 2): Known(58, (1, 2, 3, 56, 57), 15),
}
"""By size and walls."""
