"""All that the census job knows about listing every level of a size."""

from typing import Protocol

from pipeline.contract.generator import Outcome


class Census(Protocol):
    """The work is a number of units, in an order in which any stretch is a fair sample."""

    @property
    def units(self) -> int: ...

    @property
    def units_per_task(self) -> int: ...

    def warm_up(self) -> None:
        """Load or compile the kernels."""

    def take(self, turns: range) -> Outcome:
        """Drafts whose grade is their par, and whose effort is their number of states."""
