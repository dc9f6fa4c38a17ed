"""The options for judging a level, and the verdict that a judge returns."""

from dataclasses import dataclass, field, fields
from enum import StrEnum, auto
from functools import cache
from typing import ClassVar, NamedTuple

from pipeline.contract.draft import Draft
from pipeline.contract.record import Fault, Json
from pipeline.contract.solver_names import SOLVERS
from pipeline.core.errors import InputError, Where


@dataclass(frozen=True)
class SolverOptions:
    solver: str | None = None
    limit: int | None = None
    explain: bool = False
    """Whether to say how the level is solved, step by step."""
    lists_best_moves: bool = False
    """Whether to find every best first move, by a second search, even if there is no attempt."""
    accepts_solved: bool = False
    """Whether a level that needs no move is sound, as it is for `solve`."""

    def __post_init__(self) -> None:
        if self.solver is not None and self.solver not in SOLVERS:
            raise InputError(f"there is no solver {self.solver!r}", f"use {' or '.join(SOLVERS)}")

    @property
    def tries_each_solver(self) -> bool:
        """Whether a level that outgrows one solver goes to the next."""
        return self.solver is None and self.limit is None


class StateSpaceKey(NamedTuple):
    """Two levels can be positions of one state space only if they have the same `key`."""

    key: bytes
    packed: str
    """The level as short text, since an audit keeps one for every level.

    Empty if `space` is known.
    """
    space: int | None
    """The number of the state space, if the solver has already found it."""


class Space(NamedTuple):
    number: int
    """Two levels with one `StateSpaceKey.key` are duplicates exactly when they share this."""
    upside_down: bool = False
    """Whether the number is that of the level's upside-down image."""


class ClaimedPar(NamedTuple):
    claimed: int
    actual: int | None
    counts_cells: bool = False
    """Whether a false claim is the length of a solution in cells."""


class Outcome(StrEnum):
    """How a player's attempt ended."""

    OPTIMAL = auto()
    LONGER = auto()
    UNFINISHED = auto()
    ILLEGAL = auto()
    MALFORMED = auto()
    EMPTY = auto()


class Attempt(NamedTuple):
    """The score of a player's attempt. In a Tetravex set, laying a tile counts as a slide."""

    outcome: Outcome | None
    """This is None only for a solution that may be optimal, of a lot whose par is not known."""
    slides: int
    """The number of slides that the player wrote."""
    moves: int
    """The number of moves that were played, as the game counts them."""
    solved: bool = False
    illegal_slide: int | None = None
    over_par: int | None = None

    def facts(self) -> Json:
        facts = self._asdict() | {"outcome": self.outcome and self.outcome.value}
        del facts["over_par"]
        return facts


@dataclass
class Verdict:
    """What a judge found out about one level.

    Each puzzle has a subclass, whose own fields are printed by --json where they are known.
    """

    kind: ClassVar[str | None] = None
    """The puzzle's name, or None if the level could not be read."""
    where: Where
    faults: list[Fault] = field(default_factory=list)
    """The level's faults, with the most serious first."""
    notes: list[str] = field(default_factory=list)
    id: str | None = None
    duplicate_of: Where | None = None
    identity: str | None = None
    """Two levels have the same identity exactly when one is a duplicate of the other."""
    upside_down: bool = False
    """Whether the identity is that of the level's upside-down image."""
    family: StateSpaceKey | None = None
    twin_of: Where | None = None
    draft: Draft | None = None
    """The level as an index of twins takes it, if the audit was asked for that."""
    revision: int = 1
    par_claim: ClaimedPar | None = None
    place: tuple[str, int] | None = None
    """The tier and number that the level claims."""
    unchecked: list[str] = field(default_factory=list)
    attempt: Attempt | None = None
    columns: Json | None = None
    """The other columns of an attempt's row, such as `model`."""
    solver: str | None = None
    """The solver that gave the answer."""

    @property
    def status(self) -> str:
        return self.faults[0].status if self.faults else "ok"

    def fault(self, status: str, message: str) -> None:
        self.faults.append(Fault(status, message))

    def illegal_move(self, message: str) -> None:
        """Add the fault of an attempt that cannot be played. It ranks above any other fault."""
        self.faults.insert(0, Fault("illegal_move", message))

    def answered_by(self, solver: str, solver_options: SolverOptions) -> None:
        self.solver = solver
        if solver_options.tries_each_solver and solver != "referee":
            self.notes.append(f"answered by the {solver} solver")

    def finding(self) -> str:
        """Say in a few words what was found about a level that has no fault."""
        raise NotImplementedError

    def answer(self) -> list[str]:
        """The lines that `solve` prints below the finding."""
        return []

    def facts(self) -> Json:
        subclass: type = type(self)
        return {name: getattr(self, name) for name in _own_fields(subclass)}

    def as_json(self) -> Json:
        """The object that `--json` prints. Fields that are not known are left out."""
        known = {
            "status": self.status,
            **self.where._asdict(),
            "kind": self.kind,
            "id": self.id,
            **self.facts(),
            **(self.attempt.facts() if self.attempt else {}),
            "solver": self.solver,
            "duplicate_of": self.duplicate_of and str(self.duplicate_of),
            "twin_of": self.twin_of and str(self.twin_of),
            "unchecked": self.unchecked or None,
            "message": "; ".join([fault.message for fault in self.faults] + self.notes),
        }
        known |= self.own_columns()
        return {name: value for name, value in known.items() if value not in (None, "")}

    def own_columns(self) -> Json:
        """The row's other columns. One that has the name of a result gains a prefix."""
        return {
            f"input_{name}" if name in _result_names() else name: value
            for name, value in (self.columns or {}).items()
        }


@cache
def _result_names() -> set[str]:
    subclasses: list[type] = [*Verdict.__subclasses__()]
    own = [name for each in subclasses for name in _own_fields(each)]
    common = "status kind id solver duplicate_of twin_of unchecked message"
    return {*common.split(), *Where._fields, *Attempt._fields, *own}


@cache
def _own_fields(subclass: type) -> list[str]:
    return [each.name for each in fields(subclass)[len(fields(Verdict)) :]]
