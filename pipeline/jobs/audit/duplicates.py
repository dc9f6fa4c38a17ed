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
from pipeline.contract.verdict import SolverOptions, Space, StateSpaceKey, Verdict
from pipeline.core.errors import Where
from pipeline.puzzles import puzzle_of
from pipeline.workers import Task, Workers

_LAST_REVISION_WITH_IMAGES = 2
"""A pack of this revision or an earlier one may hold both a lot and its upside-down image."""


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
    waiting: deque[tuple[list[Verdict], list[_FamilyMember], Task[list[Space | None]]]] = deque()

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
) -> list[Space | None]:
    return [
        puzzle.judging.space_of and puzzle.judging.space_of(packed, solver_options)
        for puzzle, packed in levels
    ]


class _Duplicates:
    """Remembers the levels seen so far, and marks the verdicts of their duplicates."""

    def __init__(self) -> None:
        self._levels = _Seen("the same level as", "the mirror image of")
        self._first_of_family: dict[bytes, _FamilyMember | None] = {}
        """The first level of each family, or None once a second level has been compared with it."""
        self._spaces = _Seen(
            "a position of the same state space as",
            "the mirror image of a position of the same state space as",
        )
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
        if self._levels.mark(verdict.identity, verdict.upside_down, verdict):
            return []
        self._levels.add(verdict.identity, verdict.upside_down, verdict.where)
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

    def compare_spaces(self, members: list[_FamilyMember], walked: list[Space | None]) -> None:
        found = iter(walked)
        for where, family, _, verdict in members:
            space = next(found) if family.space is None else Space(family.space)
            if space is None:
                if verdict:
                    verdict.notes.append("it is like an earlier level, but too large to compare")
                continue
            key = family.key, space.number
            if not (verdict and self._spaces.mark(key, space.upside_down, verdict)):
                self._spaces.add(key, space.upside_down, where)


class _Seen:
    """The first level that had each key, for either way up."""

    def __init__(self, same: str, image: str) -> None:
        """The arguments word a fault: for a level the same way up, and for one the other way."""
        self._same, self._image = same, image
        self._first: dict[bool, dict[object, Where]] = {False: {}, True: {}}

    def add(self, key: object, upside_down: bool, where: Where) -> None:
        self._first[upside_down][key] = where

    def mark(self, key: object, upside_down: bool, verdict: Verdict) -> bool:
        """Mark the verdict if its level is a duplicate, and return whether it is."""
        same, image = self._first[upside_down].get(key), self._first[not upside_down].get(key)
        is_in_old_pack = verdict.place and verdict.revision <= _LAST_REVISION_WITH_IMAGES
        if image and is_in_old_pack and image.file == verdict.where.file:
            image = None
        if earlier := same or image:
            verdict.duplicate_of = earlier
            verdict.fault("duplicate", f"it is {self._same if same else self._image} {earlier}")
        return earlier is not None
