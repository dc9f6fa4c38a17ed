"""What is asked about a level, and what is found."""

from dataclasses import dataclass, field
from typing import Any

from pipeline.errors import InputError
from pipeline.formats.entries import Where
from pipeline.puzzle import Row

DEFAULT_LIMITS = {
    ("lots", "referee"): 4_000_000,
    ("lots", "sweep"): 20_000_000,
    ("tetravex", "referee"): 6_000_000,
    ("tetravex", "sweep"): 2_000_000_000,
}
"""Positions of a lot, or placements of a tile: each up to about half a minute and 1.5 GB."""


@dataclass(frozen=True)
class Method:
    solver: str = "referee"
    limit: int | None = None
    explain: bool = False
    """Give a set's hints."""

    def __post_init__(self) -> None:
        if ("lots", self.solver) not in DEFAULT_LIMITS:
            raise InputError(f"there is no solver {self.solver!r}; use referee or sweep")

    def limit_for(self, kind: str, solver: str) -> int:
        return self.limit or DEFAULT_LIMITS[kind, solver]


@dataclass
class Verdict:
    where: Where
    kind: str | None = None
    """None if the level could not be read."""
    facts: Row = field(default_factory=dict)
    faults: list[tuple[str, str]] = field(default_factory=list)
    """Each is a status and a message. The gravest comes first."""
    notes: list[str] = field(default_factory=list)
    identity: str | None = None
    """The same for two sets exactly when one repeats the other."""
    counts_cells: bool = False
    """Whether the claimed par is the length of a solution in cells."""

    @property
    def status(self) -> str:
        return self.faults[0][0] if self.faults else "ok"

    def fault(self, status: str, message: str) -> None:
        self.faults.append((status, message))

    def know(self, **facts: Any) -> None:
        self.facts.update({name: value for name, value in facts.items() if value is not None})

    def as_row(self) -> Row:
        """The object that `--json` prints. Fields that are not known are left out."""
        message = "; ".join([message for _, message in self.faults] + self.notes)
        row = {"status": self.status, **self.where._asdict(), "kind": self.kind, **self.facts}
        return {
            name: value
            for name, value in (row | {"message": message}).items()
            if value not in (None, "")
        }
