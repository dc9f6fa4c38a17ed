"""Solve a set as a person would, one deduction at a time, always by the weakest rule that helps.

These are the compiled grader's rules again, in plain Python, so each checks the other.
A set of kinds is an integer with one bit for each kind.
"""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from pipeline.puzzles.tetravex.model import RIM, SIDE_NAMES, SIDES, Grade, TileSet, neighbours

RULES = ("border", "fixed", "only_tile", "only_cell", "eliminate", "trial")

_TRIAL_BUDGET = 40_000_000
"""Trials times cells squared: about half a minute, and far more than a 7 × 7 set needs."""


class Hint(NamedTuple):
    rule: str
    tiles: list[int]
    cell: int | None = None
    side: str | None = None


class Explanation(NamedTuple):
    grade: Grade | None
    """None if the trials were too many to finish."""
    hints: list[Hint]


class _ContradictionError(Exception):
    pass


def _members(kinds: int) -> Iterator[int]:
    while kinds:
        yield (kinds & -kinds).bit_length() - 1
        kinds &= kinds - 1


class _Board:
    """The kinds that each cell can still take, and the tiles of each kind not yet laid."""

    def __init__(self, tile_set: TileSet) -> None:
        kinds = list(tile_set.kinds.items())
        self.stock = [tuple(tiles) for _, tiles in kinds]
        self.neighbours = neighbours(tile_set.width, tile_set.height)
        self.candidates = dict.fromkeys(range(len(tile_set.tiles)), (1 << len(kinds)) - 1)
        self.fits = [
            [
                sum(
                    1 << index
                    for index, (other, _) in enumerate(kinds)
                    if other[side ^ 2] == kind[side] and (other != kind or len(tiles) > 1)
                )
                for kind, tiles in kinds
            ]
            for side in SIDES
        ]
        self._fits_any: dict[tuple[int, int], int] = {}

    def lay(self, cell: int, kind: int, tile: int | None = None) -> int:
        tile = self.stock[kind][0] if tile is None else tile
        self.stock[kind] = tuple(other for other in self.stock[kind] if other != tile)
        del self.candidates[cell]
        for side, other in enumerate(self.neighbours[cell]):
            if other in self.candidates:
                self.candidates[other] &= self.fits[side][kind]
        if not self.stock[kind]:
            self.candidates = {at: kinds & ~(1 << kind) for at, kinds in self.candidates.items()}
        return tile

    def single(self) -> tuple[str, int, int] | None:
        """A rule, cell and kind: a cell with one candidate, or a kind with no cell to spare."""
        once = twice = 0
        for cell, kinds in self.candidates.items():
            if not kinds:
                raise _ContradictionError
            if kinds.bit_count() == 1:
                return "only_tile", cell, kinds.bit_length() - 1
            once, twice = once | kinds, twice | once & kinds
        for kind, tiles in enumerate(self.stock):
            if len(tiles) > 1 or (tiles and not twice >> kind & 1):
                cells = [cell for cell, kinds in self.candidates.items() if kinds >> kind & 1]
                if len(cells) < len(tiles):
                    raise _ContradictionError
                if len(cells) == len(tiles):
                    return "only_cell", cells[0], kind
        return None

    def unsupported(self) -> Iterator[tuple[int, int, int]]:
        """Cell, side and kinds, wherever no candidate on that side fits those kinds."""
        for cell, kinds in self.candidates.items():
            for side, other in enumerate(self.neighbours[cell]):
                if other in self.candidates:
                    key = side ^ 2, self.candidates[other]
                    if key not in self._fits_any:
                        self._fits_any[key] = 0
                        for kind in _members(key[1]):
                            self._fits_any[key] |= self.fits[side ^ 2][kind]
                    if struck := kinds & ~self._fits_any[key]:
                        yield cell, side, struck

    def refutes(self, cell: int, kind: int) -> bool:
        """Whether the weaker rules lead from this placement to a contradiction."""
        trial = copy(self)
        trial.candidates, trial.stock = self.candidates.copy(), self.stock.copy()
        trial.lay(cell, kind)
        try:
            while True:
                while found := trial.single():
                    trial.lay(*found[1:])
                strikes = list(trial.unsupported())
                if not strikes:
                    return False
                for other, _, struck in strikes:
                    trial.candidates[other] &= ~struck
        except _ContradictionError:
            return True

    def tiles_of(self, kinds: int) -> list[int]:
        return sorted(tile for kind in _members(kinds) for tile in self.stock[kind])


def explain(tile_set: TileSet) -> Explanation:
    """For a set that has exactly one solution."""
    board, grade = _Board(tile_set), Grade.EASY
    hints = list(_opening(board, tile_set))
    trials, trials_left = _trials(board), _TRIAL_BUDGET // len(tile_set.tiles) ** 2
    while board.candidates:
        if found := board.single():
            rule, cell, kind = found
            hints.append(Hint(rule, [board.lay(cell, kind)], cell))
        elif strikes := list(board.unsupported()):
            # The strike that leaves the fewest candidates is the likeliest to lead somewhere.
            cell, side, struck = min(
                strikes, key=lambda strike: (board.candidates[strike[0]] ^ strike[2]).bit_count()
            )
            hints.append(Hint("eliminate", board.tiles_of(struck), cell, SIDE_NAMES[side]))
            board.candidates[cell] ^= struck
            grade = max(grade, Grade.MEDIUM)
        else:
            for cell, kind in trials:
                if (trials_left := trials_left - 1) < 0:
                    return Explanation(None, hints)
                if board.refutes(cell, kind):
                    break
            else:
                return Explanation(Grade.BEYOND, hints)
            hints.append(Hint("trial", board.tiles_of(1 << kind), cell))
            board.candidates[cell] ^= 1 << kind
            grade = Grade.HARD
    return Explanation(grade, hints)


def _opening(board: _Board, tile_set: TileSet) -> Iterator[Hint]:
    for cell in tile_set.fixed:
        kind = list(tile_set.kinds).index(tile_set.tiles[cell])
        yield Hint("fixed", [board.lay(cell, kind, tile=cell)], cell)
    for kind, tiles in enumerate(board.stock):
        for side in SIDES:
            if tiles and not board.fits[side][kind]:
                yield Hint("border", list(tiles), side=SIDE_NAMES[side])
                for cell in board.candidates:
                    if board.neighbours[cell][side] != RIM:
                        board.candidates[cell] &= ~(1 << kind)


def _trials(board: _Board) -> Iterator[tuple[int, int]]:
    """Placements to try, in the narrowest cells first, until a whole round changes nothing."""
    before = None
    while board.candidates != before:
        before, tried = board.candidates.copy(), set[tuple[int, int]]()
        while untried := [
            (kinds.bit_count(), cell, kind)
            for cell, kinds in board.candidates.items()
            for kind in _members(kinds)
            if (cell, kind) not in tried
        ]:
            _, cell, kind = min(untried)
            tried.add((cell, kind))
            yield cell, kind
