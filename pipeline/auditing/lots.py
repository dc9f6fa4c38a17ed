"""Judging a lot."""

import re
from contextlib import suppress
from typing import Any

from pipeline.auditing.verdict import Method, Verdict
from pipeline.errors import TooLargeError
from pipeline.formats.entries import LotEntry
from pipeline.formats.text import quoted
from pipeline.lots.puzzle import band
from pipeline.referee import GaveUpError
from pipeline.referee import lots as referee
from pipeline.referee.game import Game, IllegalSlideError

SWEEP_SIDE = 8


def judge_lot(entry: LotEntry, method: Method) -> Verdict:
    lot, claims = entry.level, entry.claims
    verdict = Verdict(entry.where, "lots", notes=[entry.note] if entry.note else [])
    verdict.know(id=lot.id, claimed_par=claims.par, claimed_states=claims.states)
    try:
        solution, states = solve_lot(entry, method)
    except (GaveUpError, TooLargeError) as error:
        verdict.fault("too_large", f"{error} without an answer; raise --limit to search on")
        return verdict
    verdict.know(states=states)
    if solution is None:
        verdict.fault("unsolvable", "no slides bring the red car to the exit")
        return verdict
    par = len(solution)
    verdict.know(par=par, solution=solution)
    if claims.par is not None:
        verdict.counts_cells = _counts_cells(entry, solution, claims.par, method)
        if claims.par != par:
            verdict.fault("wrong_par", f"par is {par}, not {claims.par}")
    if states is not None and claims.states not in (None, states):
        verdict.fault("wrong_states", f"there are {states:,} states, not {claims.states:,}")
    if claims.solution is not None and (fault := _fault_in_solution(entry, claims.solution, par)):
        verdict.fault("wrong_solution", f"the stored solution {fault}")
    if claims.band and not claims.band[0] <= par <= claims.band[1]:
        allowed = f"par {band(*claims.band)}" if claims.band[1] > 0 else "not one of the file's"
        verdict.fault("wrong_tier", f"par {par} is not in the tier {claims.tier} ({allowed})")
    if claims.vehicles is not None and not _same_vehicles(entry, claims.vehicles):
        verdict.fault("wrong_vehicles", "`vehicles` does not agree with `board`")
    if claims.id not in (None, lot.id):
        verdict.fault("wrong_id", f"the id of this board is {lot.id}")
    return verdict


def _solver_for(entry: LotEntry, method: Method) -> str:
    fits = max(entry.level.width, entry.level.height) <= SWEEP_SIDE
    return method.solver if fits else "referee"


def solve_lot(entry: LotEntry, method: Method) -> tuple[list[str] | None, int | None]:
    """An optimal solution if there is one, and the state count if the solver gives it."""
    solver = _solver_for(entry, method)
    limit = method.limit_for("lots", solver)
    if solver == "referee":
        return referee.solve(entry.grid, entry.level.red.label, limit), None
    from pipeline.lots.sweep import sweep

    found = sweep(entry.level, limit)
    return found.solution, found.states


def space_of(entry: LotEntry, method: Method) -> int | None:
    """A number that positions of one roster share if slides connect them. None past the limit."""
    solver = _solver_for(entry, method)
    limit = method.limit_for("lots", solver)
    with suppress(GaveUpError, TooLargeError):
        if solver == "referee":
            return min(referee.state_space(entry.grid, limit))
        from pipeline.lots.sweep import sweep

        return sweep(entry.level, limit).space
    return None


def _counts_cells(entry: LotEntry, solution: list[str], claimed: int, method: Method) -> bool:
    """Other tools give the fewest cells possible, or the cells of a solution with fewest moves."""
    ours = sum(int(re.split("[+-]", move)[1]) for move in solution)
    if claimed == ours or not len(solution) < claimed <= ours + 2:
        return claimed == ours
    with suppress(GaveUpError):
        limit = method.limit_for("lots", "referee")
        fewest = referee.solve(entry.grid, entry.level.red.label, limit, cell_by_cell=True)
        return len(fewest or []) <= claimed
    return False


def as_labelled(entry: LotEntry, slide: str) -> str:
    """`b+1` means `B+1`, unless there is a vehicle b."""
    label = re.split("[+-]", slide)[0]
    return slide if any(each.label == label for each in entry.level.vehicles) else slide.upper()


def _fault_in_solution(entry: LotEntry, moves: list[Any], par: int) -> str | None:
    game = Game(entry.grid, entry.level.red.label)
    for number, move in enumerate(moves, 1):
        try:
            game.slide(as_labelled(entry, str(move)))
        except IllegalSlideError as error:
            return f"is illegal at move {number}, {quoted(move)}: {error}"
    if not game.solved:
        return "does not bring the red car to the exit"
    return f"takes {len(moves)} moves, and par is {par}" if len(moves) != par else None


def _same_vehicles(entry: LotEntry, listed: list[Any]) -> bool:
    actual = [vehicle.as_row() for vehicle in entry.level.vehicles]
    known = [
        {name: each.get(name) for name in actual[0]} if isinstance(each, dict) else None
        for each in listed
    ]
    return len(known) == len(actual) and all(vehicle in known for vehicle in actual)
