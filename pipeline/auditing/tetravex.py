"""Judging a Tetravex set."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, permutations

from pipeline.auditing.verdict import Method, Verdict
from pipeline.errors import TooLargeError
from pipeline.fingerprint import digest
from pipeline.formats.entries import Claims, SetEntry
from pipeline.formats.tiles import reordered
from pipeline.referee import GaveUpError
from pipeline.referee import tetravex as referee
from pipeline.tetravex.model import Grade, TileSet, set_id
from pipeline.tetravex.reasoning import explain
from pipeline.tetravex.wording import in_words

MOST_SOLUTIONS = 1000
SWEEP_TILES = 64
_COMMON_ORDERS = ("NESW", "NWES", "WNES", "NSWE", "NSEW")


def judge_set(entry: SetEntry, method: Method) -> Verdict:
    tile_set, claims = entry.level, entry.claims
    verdict = Verdict(entry.where, "tetravex")
    verdict.know(width=tile_set.width, height=tile_set.height, sides=entry.sides)
    if entry.sides:
        verdict.notes.append(f"{tile_set.size}, sides read as {entry.sides} (--sides changes that)")
    fixed = [(cell, tile_set.tiles[cell]) for cell in tile_set.fixed]
    verdict.identity = digest([tile_set.size, sorted(tile_set.tiles), fixed])[:32]
    found, gave_up = _count(tile_set, method)
    if gave_up and len(found) < 2:
        mend = "raise --limit" + " or use --solver sweep" * (method.solver == "referee")
        verdict.fault("too_large", f"{gave_up} without an answer; {mend}")
        verdict.know(solution=found[0] if found else None)
        return verdict
    verdict.know(solutions=len(found), solution=found[0] if found else None)
    if not found:
        other = _solvable_order(entry, method)
        verdict.know(solvable_sides=other)
        hint = f", but there is one with --sides {other}" if other else ""
        verdict.fault("unsolvable", f"there is no solution{hint}")
    elif len(found) > 1:
        more = bool(gave_up) or len(found) == MOST_SOLUTIONS
        verdict.know(more_solutions=more or None)
        verdict.fault("ambiguous", f"there are {'at least ' * more}{len(found):,} solutions")
    else:
        name, (grade, hints) = set_id(tile_set.arranged(found[0])), explain(tile_set)
        verdict.identity = verdict.identity if fixed else name
        verdict.know(id=name, grade=grade and grade.word)
        if method.explain:
            verdict.know(
                hints=[hint._asdict() | {"text": in_words(hint, tile_set)} for hint in hints]
            )
        _check_claims(verdict, tile_set, claims, name, grade)
    return verdict


def _check_claims(
    verdict: Verdict, tile_set: TileSet, claims: Claims, name: str, grade: Grade | None
) -> None:
    if (order := claims.solution) is not None and not (
        all(type(index) is int for index in order)
        and referee.is_solution(tile_set.width, tile_set.height, tile_set.tiles, order)
    ):
        verdict.fault("wrong_solution", "the stored solution does not solve the set")
    if grade and claims.band and not claims.band[0] <= grade <= claims.band[1]:
        verdict.fault(
            "wrong_tier", f"the grade is {grade.word}, which is not the tier {claims.tier}"
        )
    elif grade and claims.grade not in (None, grade.word):
        verdict.fault("wrong_tier", f"the grade is {grade.word}, not {claims.grade}")
    if claims.id not in (None, name):
        verdict.fault("wrong_id", f"the id of this set is {name}")


def _solutions(tile_set: TileSet, method: Method, share: int = 1) -> Iterator[list[int]]:
    if method.solver == "sweep" and len(tile_set.tiles) <= SWEEP_TILES:
        from pipeline.tetravex.sweep import solutions

        return solutions(tile_set, method.limit_for("tetravex", "sweep") // share)
    limit = method.limit_for("tetravex", "referee") // share
    fixed = {cell: cell for cell in tile_set.fixed}
    return referee.solutions(tile_set.width, tile_set.height, tile_set.tiles, fixed, limit)


def _count(tile_set: TileSet, method: Method) -> tuple[list[list[int]], str]:
    """The solutions found, and why the search ended early, if it did."""
    found: list[list[int]] = []
    try:
        for order in islice(_solutions(tile_set, method), MOST_SOLUTIONS):
            found.append(order)
    except (GaveUpError, TooLargeError) as error:
        return found, str(error)
    return found, ""


def _solvable_order(entry: SetEntry, method: Method) -> str | None:
    """Another order of sides in which the file has a solution. All share one search limit."""
    if entry.sides is None:
        return None
    as_written = [[tile["NESW".index(side)] for side in entry.sides] for tile in entry.level.tiles]
    orders = dict.fromkeys([*_COMMON_ORDERS, *map("".join, permutations("NESW"))])
    del orders[entry.sides]
    for sides in orders:
        other = replace(entry.level, tiles=tuple(reordered(tile, sides) for tile in as_written))
        with suppress(GaveUpError, TooLargeError):
            if next(_solutions(other, method, share=len(orders)), None):
                return sides
    return None
