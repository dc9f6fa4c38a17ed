"""The compiled Tetravex solver and grader.

Both work on kinds, not tiles, or fifteen equal tiles would take 15! steps. A set of kinds is one
word, so a board has at most 64 cells.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pipeline.core.jit import helper, i64, kernel, lowest_bit, u64

Words = NDArray[np.uint64]
Ints = NDArray[np.int64]
Tables = Any
"""The tables are one record of dtype `TABLES`."""

CELLS = 64
SYMBOLS = 4 * CELLS
ZERO, ONE = u64(0), u64(1)
SOLUTION, EXHAUSTED, PAUSED = range(3)
SINGLES, ELIMINATION, TRIAL, BEYOND = range(1, 5)
WEIGHTS = (0, 1, 3, 10)
"""The effort of looking at one candidate, for each rule."""

TABLES = np.dtype(
    [
        ("cells", "i8"),
        ("kinds", "i8"),
        ("work", "i8"),  # placements tried, or candidates looked at
        ("neighbour", "i8", (CELLS, 4)),  # negative at the rim
        ("allowed", "u8", CELLS),
        ("symbol", "i8", (CELLS, 4)),  # by kind
        ("copies", "i8", CELLS),
        ("fits", "u8", (CELLS, 4)),  # the kinds that can lie on that side of a kind
        # The search.
        ("depth", "i8"),
        ("stock", "i8", CELLS),
        ("laid", "i8", CELLS),  # by cell
        ("in_stock", "u8", CELLS),  # by depth
        ("untried", "u8", CELLS),  # by depth
        ("owed", "i8", (4, SYMBOLS)),
        ("spare", "i8", 4),
        # The grader: candidates by cell.
        ("candidates", "u8", CELLS),
        ("trial", "u8", CELLS),
        ("survivors", "u8", CELLS),
        ("following", "u8", CELLS),
        ("room", "i8", CELLS),  # by kind
        ("placed", "i8", CELLS),  # by kind
    ],
    align=True,
)


@helper
def _bit(kind: int) -> Any:
    return ONE << u64(kind)


@helper
def _count(kinds: int) -> int:
    count = 0
    while kinds:
        kinds &= kinds - ONE
        count += 1
    return count


@kernel
def prepare(tables: Tables, neighbours: Ints, symbols: Ints, copies: Ints, fixed: Ints) -> None:
    """Load a set. `fixed` gives each cell's kind, or -1; symbols are below SYMBOLS."""
    tables.cells, tables.kinds = len(neighbours), len(symbols)
    everything = ~ZERO >> u64(64 - tables.kinds)
    for side in range(4):
        for symbol in range(SYMBOLS):
            tables.owed[side, symbol] = 0
    for kind in range(tables.kinds):
        tables.copies[kind] = tables.stock[kind] = copies[kind]
        for side in range(4):
            symbol = tables.symbol[kind, side] = symbols[kind, side]
            tables.owed[side, symbol] += copies[kind]
            tables.owed[side ^ 2, symbol] -= copies[kind]
            fits = ZERO
            for other in range(tables.kinds):
                if symbols[other, side ^ 2] == symbol and (other != kind or copies[kind] > 1):
                    fits |= _bit(other)
            tables.fits[kind, side] = fits
    # Every seam pairs a top with a bottom. If a symbol is on more tops than bottoms, the surplus
    # must lie on the top rim: it is *owed*. The rest of a rim is *spare*. So for all four sides.
    for side in range(4):
        tables.spare[side] = 0
        for symbol in range(SYMBOLS):
            tables.spare[side] -= max(tables.owed[side, symbol], 0)
    for cell in range(tables.cells):
        tables.allowed[cell] = everything if fixed[cell] < 0 else _bit(fixed[cell])
        for side in range(4):
            tables.neighbour[cell, side] = neighbours[cell, side]
            tables.spare[side] += neighbours[cell, side] < 0
    tables.depth = tables.work = 0
    tables.in_stock[0], tables.untried[0] = everything, tables.allowed[0]


@helper
def _settle_rim(tables: Tables, cell: int, kind: int, change: int) -> bool:
    """Update what the rims are owed when a tile is laid (-1) or lifted (+1).

    Returns whether the rims can still be completed.
    """
    balanced = True
    for side in range(4):
        if tables.neighbour[cell, side] < 0:
            symbol = tables.symbol[kind, side]
            owed = tables.owed[side, symbol]
            tables.owed[side, symbol] = owed + change
            if min(owed, owed + change) < 0:
                tables.spare[side] += change
            balanced &= tables.spare[side] >= 0
    return balanced


@kernel
def search(tables: Tables, order: Ints, pause_at: int) -> int:
    """Backtrack until the next solution, which is left in `laid`. Call again to go on.

    `order` starts at cell 0, and lists every cell after those north and west of it.
    """
    depth, work, outcome = tables.depth, tables.work, PAUSED
    while work < pause_at:
        untried = tables.untried[depth]
        if not untried:
            if depth == 0:
                outcome = EXHAUSTED
                break
            depth -= 1
            kind = tables.laid[order[depth]]
            tables.stock[kind] += 1
            _settle_rim(tables, order[depth], kind, i64(1))
            continue
        cell, kind = order[depth], i64(lowest_bit(untried))
        tables.untried[depth], tables.laid[cell] = untried & (untried - ONE), kind
        work += 1
        if depth == tables.cells - 1:
            outcome = SOLUTION
            break
        in_stock = tables.in_stock[depth] & ~(u64(tables.stock[kind] == 1) << u64(kind))
        following = order[depth + 1]
        choices = in_stock & tables.allowed[following]
        for side in (0, 3):
            other = tables.neighbour[following, side]
            if other >= 0:
                choices &= tables.fits[tables.laid[other], side ^ 2]
        if choices:
            balanced = _settle_rim(tables, cell, kind, i64(-1))
            tables.stock[kind] -= 1
            depth += 1
            tables.in_stock[depth] = in_stock
            tables.untried[depth] = choices if balanced else ZERO
    tables.depth, tables.work = depth, work
    return outcome


@helper
def _round(tables: Tables, candidates: Words, rule: int) -> int:
    """Apply a rule to all cells at once, so that the order of tiles and cells cannot matter.

    Returns 1 if it struck a candidate, 0 if it did not, and -1 on a contradiction.
    """
    for kind in range(tables.kinds):
        tables.room[kind] = tables.placed[kind] = 0
    for cell in range(tables.cells):
        tables.following[cell] = candidates[cell]
    for cell in range(tables.cells):
        kinds = candidates[cell]
        single = kinds & (kinds - ONE) == 0
        north = east = south = west = ZERO
        while kinds:
            kind = lowest_bit(kinds)
            kinds &= kinds - ONE
            tables.room[kind] += 1
            tables.placed[kind] += single
            north |= tables.fits[kind, 0]
            east |= tables.fits[kind, 1]
            south |= tables.fits[kind, 2]
            west |= tables.fits[kind, 3]
            tables.work += 1
        if single or rule == ELIMINATION:
            for side, fitting in enumerate((north, east, south, west)):
                if tables.neighbour[cell, side] >= 0:
                    tables.following[tables.neighbour[cell, side]] &= fitting
    used_up = cornered = ZERO
    for kind in range(tables.kinds):
        if not tables.placed[kind] <= tables.copies[kind] <= tables.room[kind]:
            return -1
        used_up |= u64(tables.placed[kind] == tables.copies[kind]) << u64(kind)
        cornered |= u64(tables.room[kind] == tables.copies[kind]) << u64(kind)
    struck = 0
    for cell in range(tables.cells):
        before, after = candidates[cell], tables.following[cell]
        if before & (before - ONE):
            after &= ~used_up
        claim = before & cornered
        if claim:
            after &= ZERO if claim & (claim - ONE) else claim
        if not after:
            return -1
        candidates[cell] = after
        struck |= after != before
    return struck


@helper
def _trial_round(tables: Tables) -> int:
    """Strike every candidate whose placement the weaker rules lead to a contradiction."""
    struck = 0
    for cell in range(tables.cells):
        kinds = tables.survivors[cell] = tables.candidates[cell]
        untried = kinds if kinds & (kinds - ONE) else ZERO
        while untried:
            tried = _bit(i64(lowest_bit(untried)))
            untried ^= tried
            for other in range(tables.cells):
                tables.trial[other] = tried if other == cell else tables.candidates[other]
            outcome = 1
            while outcome > 0:
                outcome = _round(tables, tables.trial, i64(ELIMINATION))
            if outcome < 0:
                tables.survivors[cell] ^= tried
                struck = 1
    for cell in range(tables.cells):
        tables.candidates[cell] = tables.survivors[cell]
    return struck


@kernel
def grade(tables: Tables, allowed: int) -> tuple[int, int, int]:
    """Return a solvable set's strongest needed rule, its effort, and its wrong candidates left.

    Each round uses the weakest rule that strikes anything, and costs that rule's weight for every
    wrong candidate still standing. A set that the `allowed` rules do not finish is BEYOND.
    """
    tables.work = 0
    for cell in range(tables.cells):
        tables.candidates[cell] = tables.allowed[cell]
        for side in range(4):
            for kind in range(tables.kinds):
                if tables.neighbour[cell, side] >= 0 and not tables.fits[kind, side]:
                    tables.candidates[cell] &= ~_bit(kind)  # The border rule.
    strongest, effort = SINGLES, 0
    while True:
        wrong = -tables.cells
        for cell in range(tables.cells):
            wrong += _count(tables.candidates[cell])
        if wrong <= 0:
            return strongest, effort, 0
        rule = i64(SINGLES)
        while rule < TRIAL and _round(tables, tables.candidates, rule) <= 0:
            rule += 1
        effort += WEIGHTS[rule] * wrong
        if rule > allowed or (rule == TRIAL and not _trial_round(tables)):
            return BEYOND, effort, wrong
        strongest = max(strongest, rule)
