"""Playing and scoring a player's attempt at a lot."""

import re
from collections.abc import Callable, Sequence

from pipeline.contract.verdict import Attempt, Outcome
from pipeline.core.text import plural, quoted
from pipeline.puzzles.lots.check.verdict import LotVerdict
from pipeline.puzzles.lots.model import Move
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.referee.game import Game, IllegalSlideError

_SLIDE = re.compile(r"((?![+-][0-9])\S)+[+-](?!0+$)[0-9]{1,3}")
"""One label and one distance. Two slides without a space between them do not match."""


def play(game: Game, move: Move) -> None:
    """Make a move. `b+1` means `B+1`, unless there is a vehicle b."""
    game.slide(move.label if game.cells_of(move.label) else move.label.upper(), move.distance)


def score(
    entry: LotEntry,
    words: Sequence[str],
    verdict: LotVerdict,
    judge: Callable[[LotEntry], LotVerdict],
) -> Attempt:
    """Play the attempt, and add its faults and notes to the lot's verdict.

    `judge` solves the position in which an unfinished attempt ends.
    """
    game = Game(entry.grid, entry.level.red.label)
    slides = [Move.parse(word) for word in words if _SLIDE.fullmatch(word)]
    others = [word for word in words if not _SLIDE.fullmatch(word)]
    for number, word in enumerate(words, 1):
        try:
            play(game, entry.turned(Move.parse(word)))
        except (IllegalSlideError, ValueError) as error:
            verdict.illegal_move(f"slide {number}, {quoted(word)}, is illegal: {error}")
            if others and others[0] != word:
                verdict.notes.append(f"{quoted(others[0])} is no slide")
            outcome = Outcome.MALFORMED if others else Outcome.ILLEGAL
            return Attempt(outcome, len(slides), len(game.moves), illegal_slide=number)
    if game.solved:
        return _score_solution(slides, game, verdict)
    _report_unfinished(entry, game, verdict, judge)
    return Attempt(Outcome.UNFINISHED if words else Outcome.EMPTY, len(slides), len(game.moves))


def _score_solution(slides: Sequence[Move], game: Game, verdict: LotVerdict) -> Attempt:
    moves, par = len(game.moves), verdict.par
    # The game forgets what is taken back, so its moves then travel fewer cells than the slides.
    takes_back = sum(abs(cells) for _, cells in slides) > sum(abs(cells) for _, cells in game.moves)
    shortest_known = verdict.par_at_most if par is None else par
    outcome = None
    if takes_back or (shortest_known is not None and moves > shortest_known):
        outcome = Outcome.LONGER
    elif moves in (par, verdict.par_at_least):
        outcome = Outcome.OPTIMAL

    over_par = None if par is None else moves - par
    note = f"solved in {plural(moves, 'move')}"
    if over_par is not None:
        note += f", {over_par} over par {par}" if over_par else ", at par"
    verdict.notes.append(f"{note}, but only after taking slides back" if takes_back else note)
    return Attempt(outcome, len(slides), moves, solved=True, over_par=over_par)


def _report_unfinished(
    entry: LotEntry, game: Game, verdict: LotVerdict, judge: Callable[[LotEntry], LotVerdict]
) -> None:
    if verdict.par is None:  # The lot has a fault already, and there is no best move to name.
        return
    played = plural(len(game.moves), "move")
    onward = judge(lot_entry(entry.where, game.rows, game.red))
    verdict.faults += [
        fault._replace(message=f"after {played}, {fault.message}") for fault in onward.faults
    ]
    if onward.solution and onward.par is not None:
        verdict.next_move, verdict.remaining = entry.turned(onward.solution[0]), onward.par
        verdict.fault(
            "unfinished",
            f"not solved after {played} (par {verdict.par}); the best next move is "
            f"{verdict.next_move}, with {verdict.remaining} to go",
        )
