"""Finding levels that repeat an earlier one.

Only levels of one family can share a state space, so a whole space is walked just for the few
whose family has been seen before. This is all that an audit remembers of a level.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.verdict import SolverOptions, StateSpaceKey, Verdict
from pipeline.core.errors import Where
from pipeline.puzzles import puzzle_of
from pipeline.workers import Task, Workers


class _Member(NamedTuple):
    where: Where
    family: StateSpaceKey
    kind: str
    verdict: Verdict | None
    """None for the first of a family, which repeats nothing and has been reported already."""


def mark_duplicates(
    batches: Iterable[list[Verdict]], solver_options: SolverOptions, workers: Workers
) -> Iterator[list[Verdict]]:
    """The same verdicts in the same order, with `duplicate` added where it is due."""
    repeats = _Duplicates()
    waiting: deque[tuple[list[Verdict], list[_Member], Task[list[int | None]]]] = deque()

    def concluded() -> list[Verdict]:
        batch, members, walk = waiting.popleft()
        repeats.compare_spaces(members, walk())
        for verdict in batch:
            repeats.check_place(verdict)
        return batch

    for batch in batches:
        members = [member for verdict in batch for member in repeats.to_compare(verdict)]
        unwalked = [
            (puzzle_of(each.kind), each.family.packed)
            for each in members
            if each.family.space is None
        ]
        walk = partial(_walk_spaces, unwalked, solver_options)
        waiting.append((batch, members, workers.submit(walk) if unwalked else walk))
        if len(waiting) >= 4 * workers.count:
            yield concluded()
    while waiting:
        yield concluded()


def _walk_spaces(
    levels: list[tuple[AnyPuzzle, str]], solver_options: SolverOptions
) -> list[int | None]:
    return [
        puzzle.judging.space_of and puzzle.judging.space_of(packed, solver_options)
        for puzzle, packed in levels
    ]


class _Duplicates:
    def __init__(self) -> None:
        self._levels: dict[str, Where] = {}
        self._firsts: dict[bytes, _Member | None] = {}
        """The first of each family, until a second turns up."""
        self._spaces: dict[tuple[bytes, int], Where] = {}
        self._places: dict[tuple[object, ...], Where] = {}

    def check_place(self, verdict: Verdict) -> None:
        """Within one file, no two levels may have one tier and number."""
        if verdict.place:
            place = verdict.where.file, verdict.kind, *verdict.place
            if place in self._places and not verdict.duplicate_of:
                verdict.fault("wrong_number", f"{self._places[place]} has the same tier and number")
            self._places.setdefault(place, verdict.where)

    def to_compare(self, verdict: Verdict) -> list[_Member]:
        """Mark a level that is plainly an earlier one, or list the spaces that must be compared."""
        if verdict.identity is None or verdict.kind is None:
            return []
        if verdict.identity in self._levels:
            _mark(verdict, "the same level as", self._levels[verdict.identity])
            return []
        self._levels[verdict.identity] = verdict.where
        if (family := verdict.family) is None:
            return []
        if family.key not in self._firsts:
            self._firsts[family.key] = _Member(verdict.where, family, verdict.kind, None)
            return []
        first, self._firsts[family.key] = self._firsts[family.key], None
        own = _Member(verdict.where, family, verdict.kind, verdict)
        return [first, own] if first else [own]

    def compare_spaces(self, members: list[_Member], walked: list[int | None]) -> None:
        found = iter(walked)
        for where, family, _, verdict in members:
            space = next(found) if family.space is None else family.space
            if space is None:
                if verdict:
                    verdict.notes.append("it is like an earlier level, but too large to compare")
            elif verdict and (family.key, space) in self._spaces:
                earlier = self._spaces[family.key, space]
                _mark(verdict, "a position of the same state space as", earlier)
            else:
                self._spaces[family.key, space] = where


def _mark(verdict: Verdict, how: str, earlier: Where) -> None:
    verdict.duplicate_of = earlier
    verdict.fault("duplicate", f"it is {how} {earlier}")
