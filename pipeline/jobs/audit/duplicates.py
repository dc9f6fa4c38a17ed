"""Finding levels that are duplicates of an earlier one.

A family is the levels that have one `StateSpaceKey`. Only levels of one family can share a state
space, so a whole space is walked just for the few levels whose family has been seen before. Of
each level, an audit remembers only what this module needs.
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


class _FamilyMember(NamedTuple):
    where: Where
    family: StateSpaceKey
    kind: str
    verdict: Verdict | None
    """The verdict to mark. It is None for a family's first level, which is already reported."""


def mark_duplicates(
    batches: Iterable[list[Verdict]], solver_options: SolverOptions, workers: Workers
) -> Iterator[list[Verdict]]:
    """Yield the same verdicts in the same order, with a `duplicate` fault on each duplicate."""
    duplicates = _Duplicates()
    waiting: deque[tuple[list[Verdict], list[_FamilyMember], Task[list[int | None]]]] = deque()

    def finish_oldest_batch() -> list[Verdict]:
        batch, members, walk = waiting.popleft()
        duplicates.compare_spaces(members, walk())
        for verdict in batch:
            duplicates.check_place(verdict)
        return batch

    for batch in batches:
        members = [member for verdict in batch for member in duplicates.to_compare(verdict)]
        unwalked = [
            (puzzle_of(each.kind), each.family.packed)
            for each in members
            if each.family.space is None
        ]
        walk = partial(_walk_spaces, unwalked, solver_options)
        waiting.append((batch, members, workers.submit(walk) if unwalked else walk))
        if len(waiting) >= 4 * workers.count:
            yield finish_oldest_batch()
    while waiting:
        yield finish_oldest_batch()


def _walk_spaces(
    levels: list[tuple[AnyPuzzle, str]], solver_options: SolverOptions
) -> list[int | None]:
    return [
        puzzle.judging.space_of and puzzle.judging.space_of(packed, solver_options)
        for puzzle, packed in levels
    ]


class _Duplicates:
    """Remembers the levels seen so far, and marks the verdicts of their duplicates."""

    def __init__(self) -> None:
        self._levels: dict[str, Where] = {}
        self._first_of_family: dict[bytes, _FamilyMember | None] = {}
        """The first level of each family, or None once a second level has been compared with it."""
        self._spaces: dict[tuple[bytes, int], Where] = {}
        self._places: dict[tuple[object, ...], Where] = {}

    def check_place(self, verdict: Verdict) -> None:
        """Within one file, no two levels may have one tier and number."""
        if verdict.place:
            place = verdict.where.file, verdict.kind, *verdict.place
            if place in self._places and not verdict.duplicate_of:
                verdict.fault("wrong_number", f"{self._places[place]} has the same tier and number")
            self._places.setdefault(place, verdict.where)

    def to_compare(self, verdict: Verdict) -> list[_FamilyMember]:
        """Mark an exact duplicate, or return the levels whose state spaces must be compared."""
        if verdict.identity is None or verdict.kind is None:
            return []
        if verdict.identity in self._levels:
            _mark(verdict, "the same level as", self._levels[verdict.identity])
            return []
        self._levels[verdict.identity] = verdict.where
        if (family := verdict.family) is None:
            return []
        if family.key not in self._first_of_family:
            self._first_of_family[family.key] = _FamilyMember(
                verdict.where, family, verdict.kind, None
            )
            return []
        first, self._first_of_family[family.key] = self._first_of_family[family.key], None
        own = _FamilyMember(verdict.where, family, verdict.kind, verdict)
        return [first, own] if first else [own]

    def compare_spaces(self, members: list[_FamilyMember], walked: list[int | None]) -> None:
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
