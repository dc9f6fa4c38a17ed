"""Checking a player's attempt at a lot."""

from pipeline.auditing.lots import as_labelled, judge_lot
from pipeline.auditing.verdict import Method, Verdict
from pipeline.formats.entries import LotEntry, lot_entry
from pipeline.formats.text import quoted, slides_in
from pipeline.referee.game import Game, IllegalSlideError


def judge_attempt(entry: LotEntry, slides: str, method: Method) -> Verdict:
    verdict = judge_lot(entry, method)
    red = entry.level.red.label
    game = Game(entry.grid, red)
    for number, slide in enumerate(slides_in(slides), 1):
        try:
            game.slide(as_labelled(entry, slide))
        except IllegalSlideError as error:
            verdict.know(illegal_slide=number, moves=len(game.moves), solved=False)
            cause = f"slide {number}, {quoted(slide)}, is illegal: {error}"
            verdict.faults.insert(0, ("illegal_move", cause))
            return verdict
    moves = len(game.moves)
    verdict.know(moves=moves, solved=game.solved)
    played, par = f"{moves} move{'s' * (moves != 1)}", verdict.facts.get("par")
    if game.solved:
        against = (
            "" if par is None else ", at par" if moves == par else f", {moves - par} over par {par}"
        )
        verdict.notes.append(f"solved in {played}{against}")
    elif par is not None:
        onward = judge_lot(lot_entry(entry.where, game.rows, red), method)
        verdict.faults += onward.faults
        if rest := onward.facts.get("solution"):
            verdict.know(next_move=rest[0], remaining=len(rest))
            verdict.fault(
                "unfinished",
                f"not solved after {played} (par {par}); the best next move is {rest[0]}, "
                f"with {len(rest)} to go",
            )
    return verdict
