"""Replaying hints: each must follow from those before it, and together they must lay every tile."""

from collections.abc import Sequence
from copy import copy
from typing import Protocol

from .backtracking import Tiles, fitting_tiles, neighbours_of

SIDE_NAMES = ("north", "east", "south", "west")


class Hint(Protocol):
    @property
    def rule(self) -> str: ...
    @property
    def tiles(self) -> Sequence[int]: ...
    @property
    def cell(self) -> int | None: ...
    @property
    def side(self) -> str | None: ...


class Chain(Protocol):
    @property
    def hint(self) -> int: ...
    @property
    def steps(self) -> Sequence[Hint]: ...
    @property
    def stuck_cell(self) -> int | None: ...
    @property
    def stuck_tile(self) -> int | None: ...


class Notes:
    """A player's pencil marks: for each empty cell, the tiles that might still go there."""

    def __init__(self, width: int, height: int, tiles: Tiles) -> None:
        self.tiles, cells = tiles, range(width * height)
        self.neighbours = [neighbours_of(cell, width, height) for cell in cells]
        self.candidates = {cell: frozenset(cells) for cell in cells}
        self.loose = frozenset(cells)
        self.matching = [
            [each - {tile} for each in sides] for tile, sides in enumerate(fitting_tiles(tiles))
        ]
        self.equal = [frozenset(x for x in cells if tiles[x] == tiles[tile]) for tile in cells]

    def strike(self, tiles: Sequence[int], cell: int) -> None:
        self.candidates[cell] = self.candidates[cell].difference(tiles)

    def lay(self, tile: int, cell: int) -> None:
        self.loose -= {tile}
        self.candidates = {at: each - {tile} for at, each in self.candidates.items() if at != cell}
        for side, other in self.neighbours[cell].items():
            if other in self.candidates:
                self.candidates[other] &= self.matching[tile][side]

    def is_only_tile(self, tile: int, cell: int) -> bool:
        return self.candidates[cell] <= self.equal[tile]

    def spare_cells(self, tile: int) -> int:
        """Count the cells that could take this tile or its equals, less the number of those."""
        equal = self.equal[tile] & self.loose
        return sum(not equal.isdisjoint(each) for each in self.candidates.values()) - len(equal)

    def has_no_match(self, tile: int, cell: int, side: int) -> bool:
        other = self.neighbours[cell].get(side)
        return other in self.candidates and self.matching[tile][side].isdisjoint(
            self.candidates[other]
        )

    def leads_nowhere(self, tile: int, cell: int) -> bool:
        """Whether laying the tile in the cell and following the weaker rules meets a dead end."""
        trial = copy(self)
        trial.lay(tile, cell)
        while all(trial.candidates.values()):
            spare = {tile: trial.spare_cells(tile) for tile in trial.loose}
            if min(spare.values(), default=0) < 0:
                return True
            if not trial._lay_one(spare) and not trial._eliminate_all():
                return False
        return True

    def is_refuted_by(self, chain: Chain, tile: int, cell: int) -> bool:
        """Whether laying the tile in the cell, and following the chain, ends as the chain says."""
        trial = copy(self)
        trial.lay(tile, cell)
        if not all(step.rule != "trial" and trial.follow(step) for step in chain.steps):
            return False
        if chain.stuck_cell is not None:
            return (
                chain.stuck_tile is None and trial.candidates.get(chain.stuck_cell) == frozenset()
            )
        return chain.stuck_tile in trial.loose and trial.spare_cells(chain.stuck_tile or 0) < 0

    def _lay_one(self, spare: dict[int, int]) -> bool:
        for cell, tiles in self.candidates.items():
            for tile in tiles:
                if spare[tile] == 0 or self.is_only_tile(tile, cell):
                    self.lay(tile, cell)
                    return True
        return False

    def _eliminate_all(self) -> bool:
        before = dict(self.candidates)
        for cell, tiles in before.items():
            sides = self.neighbours[cell]
            self.strike(
                [x for x in tiles if any(self.has_no_match(x, cell, s) for s in sides)], cell
            )
        return self.candidates != before

    def follow(self, hint: Hint, chain: Chain | None = None) -> bool:
        """Apply a hint, and say whether it follows from the notes."""
        rule, tiles, cell = hint.rule, hint.tiles, hint.cell
        side = None if hint.side is None else SIDE_NAMES.index(hint.side)
        if len(set(tiles)) < len(tiles) or not self.loose.issuperset(tiles):
            return False
        if cell is None:
            if rule != "border" or side is None or any(self.matching[x][side] for x in tiles):
                return False
            for at in self.candidates:
                if side in self.neighbours[at]:
                    self.strike(tiles, at)
            return True
        if not self.candidates.get(cell, frozenset()).issuperset(tiles):
            return False
        if rule == "eliminate" and side is not None:
            holds = all(self.has_no_match(tile, cell, side) for tile in tiles)
        elif rule == "trial" and side is None and chain:
            are_equal = self.equal[tiles[0]].issuperset(tiles)
            holds = are_equal and self.is_refuted_by(chain, tiles[0], cell)
        elif rule == "trial" and side is None:
            holds = all(self.leads_nowhere(tile, cell) for tile in tiles)
        elif rule in ("only_tile", "only_cell") and side is None and len(tiles) == 1:
            (tile,) = tiles
            holds = (
                self.is_only_tile(tile, cell) if rule == "only_tile" else not self.spare_cells(tile)
            )
            self.lay(tile, cell)
            return holds
        else:
            return False
        self.strike(tiles, cell)
        return holds


def fault_in_hints(
    width: int, height: int, tiles: Tiles, hints: Sequence[Hint], chains: Sequence[Chain] | None
) -> str | None:
    """Say what is wrong with the hints, or return None.

    If `chains` is None, the referee looks for each trial's dead end itself.
    """
    trials = [at for at, hint in enumerate(hints) if hint.rule == "trial"]
    if chains is not None and [chain.hint for chain in chains] != trials:
        return "the chains are not one for each trial"
    notes, chain_of = Notes(width, height, tiles), {chain.hint: chain for chain in chains or ()}
    for number, hint in enumerate(hints, 1):
        if not notes.follow(hint, chain_of.get(number - 1)):
            return f"hint {number} ({hint.rule}) does not follow from those before it"
    return f"the hints leave {len(notes.loose)} of the tiles unlaid" if notes.loose else None
