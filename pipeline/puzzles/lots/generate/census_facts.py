"""What censuses have shown about minimal lots. docs/census.md has the same table."""

from typing import NamedTuple

from pipeline.core.values import Size


class CensusFacts(NamedTuple):
    highest_par: int
    """The highest par, or 0 if no minimal lot exists."""
    absent_pars: tuple[int, ...]
    """The pars below the highest that no lot has."""
    most_vehicles: int


CENSUS_FACTS = {
    (Size(4, 4), 0): CensusFacts(7, (), 6),
    (Size(4, 4), 1): CensusFacts(0, (), 0),
    (Size(4, 4), 2): CensusFacts(0, (), 0),
    (Size(4, 5), 0): CensusFacts(8, (), 8),
    (Size(4, 5), 1): CensusFacts(8, (1, 2), 7),
    (Size(4, 5), 2): CensusFacts(6, (1, 2, 3, 4), 6),
    (Size(4, 6), 0): CensusFacts(11, (), 10),
    (Size(4, 6), 1): CensusFacts(10, (1, 2), 9),
    (Size(4, 6), 2): CensusFacts(8, (1, 2, 3, 4), 8),
    (Size(4, 7), 0): CensusFacts(14, (), 12),
    (Size(5, 4), 0): CensusFacts(9, (), 8),
    (Size(5, 4), 1): CensusFacts(0, (), 0),
    (Size(5, 4), 2): CensusFacts(0, (), 0),
    (Size(5, 5), 0): CensusFacts(20, (17, 19), 11),
    (Size(5, 5), 1): CensusFacts(21, (1, 2), 11),
    (Size(5, 5), 2): CensusFacts(18, (1, 2, 3), 9),
    (Size(5, 6), 0): CensusFacts(28, (), 13),
    (Size(6, 4), 0): CensusFacts(15, (13,), 10),
    (Size(6, 4), 1): CensusFacts(11, (1, 2, 3, 4), 9),
    (Size(6, 4), 2): CensusFacts(0, (), 0),
    (Size(6, 5), 0): CensusFacts(34, (28, 30, 31, 33), 13),
    (Size(6, 6), 0): CensusFacts(51, (), 16),
    (Size(7, 4), 0): CensusFacts(21, (), 11),
    (Size(6, 6), 1): CensusFacts(60, (1, 2, 56, 57, 58, 59), 15),
    (Size(6, 6), 2): CensusFacts(58, (1, 2, 3, 56, 57), 15),
}
"""The facts for each board size and number of walls."""
