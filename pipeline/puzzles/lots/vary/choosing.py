"""Choosing a lot's variants among the state spaces near it, and verifying them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice
from typing import NamedTuple

from pipeline.contract.varying import Variations, Wishes
from pipeline.core.errors import BuildError, InputError, TooLargeError, located
from pipeline.core.values import Band
from pipeline.puzzles.lots.generate.cards import is_card
from pipeline.puzzles.lots.generate.outline import draft_of
from pipeline.puzzles.lots.model import LABELS, SWEEP_SIDE, Lot, Vehicle
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.referee import breadth_first as referee
from pipeline.puzzles.lots.sweep import solver
from pipeline.puzzles.lots.sweep.kernels.layout import MAX_RINGS
from pipeline.puzzles.lots.vary.neighbourhood import Space, roster, spaces_near
from pipeline.puzzles.lots.vary.wording import advice, describe_original, describe_variant

_LIMIT = 4_000_000
_WEIGHED_PER_VARIANT = 20
"""For each variant that is wanted, so many spaces are searched for a position like the original."""


class _Variant(NamedTuple):
    changes: int
    par: int
    lot: Lot


def vary(entry: LotEntry, wishes: Wishes) -> Variations:
    original = entry.level.with_vehicles(each._replace(label="") for each in entry.level.vehicles)
    with located(entry.where):
        if max(original.size) > SWEEP_SIDE or len(original.vehicles) > len(LABELS):
            fix = f"give one of up to {SWEEP_SIDE} × {SWEEP_SIDE} cells and {len(LABELS)} vehicles"
            raise InputError("this lot is too large to vary", fix)
        try:
            par, best = _par_of(original), solver.farthest(original, _LIMIT)
        except TooLargeError as error:
            raise InputError(f"this lot is too open to vary: {error}", "add vehicles") from None
    band = wishes.band or (Band(1) if par is None else None)

    def is_enough(spaces: list[Space]) -> bool:
        return bool(band and sum(each.par >= band.low for each in spaces) > 2 * wishes.most)

    # No change moves a wall, so one that bars the exit leaves nothing to search for.
    lane = range(original.red.cells(original.width)[-1], (original.red.row + 1) * original.width)
    barring = sorted(original.walls.intersection(lane))
    spaces = [] if barring else spaces_near(original, wishes.changes, is_enough)

    def differs(variant: _Variant) -> bool:
        return par is not None or not _adds_idle_vehicle(original, variant)

    spaces = [x for x in spaces if differs(_Variant(x.changes, x.par, x.farthest))]
    hardest = list(_hardest_of_each(original, spaces))
    chosen = (
        _in_band(original, spaces, band, wishes.most, differs) if band else _gaining(hardest, par)
    )
    variants = list(islice(chosen, wishes.most))
    if par is None and not wishes.band:  # Only the smallest changes are of interest.
        variants = [each for each in variants if each.changes == variants[0].changes]
    nearest = [] if variants else sorted(hardest, key=lambda each: -each.par)[:1]
    described = [
        describe_variant(entry, _verified(each), each.par, each.changes, _idle(each.lot, each.par))
        for each in variants + nearest
    ]
    idle = _idle(original, par) if par else []
    return Variations(
        describe_original(entry, par, best and best.par, idle),
        described[: len(variants)],
        described[0] if nearest else None,
        advice(entry, barring),
    )


def _adds_idle_vehicle(original: Lot, variant: _Variant) -> bool:
    """Whether an added vehicle is idle, which makes the variant a simpler one in disguise."""
    lot, added = variant.lot, roster(variant.lot) - roster(original)
    with suppress(TooLargeError):
        return any(
            solver.solve(lot.without(each).labelled(), _LIMIT, variant.par - 1) is None
            for each in lot.vehicles[1:]
            if (each.horizontal, each.lane, each.length) in added
        )
    return False


def _gaining(variants: Iterable[_Variant], par: int | None) -> Iterator[_Variant]:
    """Yield each variant that is harder than the original, and than those with fewer changes."""
    for variant in variants:
        if variant.par > (par or 0):
            par = variant.par
            yield variant


def _hardest_of_each(original: Lot, spaces: list[Space]) -> Iterator[_Variant]:
    for _, alike in groupby(sorted(spaces, key=lambda x: x.changes), lambda x: x.changes):
        variants = [_Variant(each.changes, each.par, each.farthest) for each in alike]
        top = max(each.par for each in variants)
        variants.sort(key=lambda x: (-x.par, -_likeness(original, x.lot) if x.par == top else 0))
        yield from islice(_distinct(original, variants), 1)


def _in_band(
    original: Lot, spaces: list[Space], band: Band, most: int, differs: Callable[[_Variant], bool]
) -> Iterator[_Variant]:
    """Yield lots in the band: the fewest changes first, and then the most like the original."""
    reaching = sorted((x for x in spaces if x.par >= band.low), key=lambda x: x.changes)
    for _, alike in groupby(reaching, lambda x: x.changes):
        likeliest = sorted(alike, key=lambda x: -_likeness(original, x.as_drawn or x.farthest))
        variants = list[_Variant]()
        for space in likeliest[: _WEIGHED_PER_VARIANT * most]:
            fitting = [
                x for x in _positions(space) if band.holds(x.par) and x.lot.id != original.id
            ]
            fitting.sort(key=lambda x: -_likeness(original, x.lot))
            variants += islice(filter(differs, fitting), 1)
        yield from _distinct(original, sorted(variants, key=lambda x: -_likeness(original, x.lot)))


def _positions(space: Space) -> Iterator[_Variant]:
    """Yield the positions along a solution from each known start. They have every lower par."""
    for start in filter(None, (space.as_drawn, space.farthest)):
        lot = start.labelled()
        solution = solver.solve(lot, _LIMIT, space.par) or []
        vehicles = {each.label: each._replace(label="") for each in lot.vehicles}
        for done, (label, cells) in enumerate(solution):
            yield _Variant(
                space.changes, len(solution) - done, lot.with_vehicles(vehicles.values())
            )
            row, col, length, flat, _ = vehicles[label]
            vehicles[label] = Vehicle(row + cells * (not flat), col + cells * flat, length, flat)


def _distinct(original: Lot, variants: Iterable[_Variant]) -> Iterator[_Variant]:
    """Leave out the original, cards of the boxed game, and all but one of each state space."""
    seen, is_of_a_card = set[str](), is_card(draft_of(original.labelled(), ()))
    for variant in variants:
        lot = variant.lot
        if lot.id != original.id and (is_of_a_card or not is_card(draft_of(lot.labelled(), ()))):
            spaces = {
                x.lot.id for way in (lot, lot.upside_down()) if (x := solver.farthest(way, _LIMIT))
            }
            if seen.isdisjoint(spaces):
                seen |= spaces
                yield variant


def _likeness(one: Lot, other: Lot) -> float:
    """The look of two lots, as the glossary defines it."""
    ours, theirs = (
        {(at, x.horizontal) for x in y.vehicles for at in x.cells(y.width)} for y in (one, other)
    )
    return len(ours & theirs) / max(len(ours), len(theirs))


def _par_of(lot: Lot) -> int | None:
    solution = solver.solve(lot.labelled(), _LIMIT, MAX_RINGS)
    return None if solution is None else len(solution)


def _idle(lot: Lot, par: int) -> list[Vehicle | int]:
    """List the vehicles, and the cells of walls, without any one of which par is the same."""
    parts: dict[Vehicle | int, Lot] = {each: lot.without(each) for each in lot.vehicles[1:]}
    parts |= {wall: Lot(*lot.size, lot.vehicles, lot.walls - {wall}) for wall in sorted(lot.walls)}
    idle = []
    for part, rest in parts.items():
        with suppress(TooLargeError):
            if solver.solve(rest.labelled(), _LIMIT, par - 1) is None:
                idle.append(part)
    return idle


def _verified(variant: _Variant) -> Lot:
    lot = variant.lot.labelled()
    solution = referee.solve(lot.rows, "A", _LIMIT)
    if solution is None or len(solution) != variant.par:
        cause = f"the referee rejects par {variant.par} for {lot.board}"
        raise BuildError(cause, "this is a fault in levelsmith: please report it")
    return variant.lot
