"""Playing and scoring a player's attempt at a lot."""

from collections.abc import Callable, Sequence

from pipeline.contract.verdict import Attempt, Outcome
from pipeline.core.text import plural, quoted
from pipeline.puzzles.lots.check.notation import slides_in
from pipeline.puzzles.lots.check.verdict import LotVerdict
from pipeline.puzzles.lots.model import Move
from pipeline.puzzles.lots.read.entry import LotEntry, lot_entry
from pipeline.puzzles.lots.referee.game import Game, IllegalSlideError


def play(game: Game, move: Move) -> None:
    """Make a move. `b+1` means `B+1`, unless there is a vehicle b."""
    game.slide(move.label if game.cells_of(move.label) else move.label.upper(), move.distance)


def score(
    entry: LotEntry, answer: str, verdict: LotVerdict, judge: Callable[[LotEntry], LotVerdict]
) -> tuple[Attempt, LotEntry]:
    """Play the attempt, add its faults and notes to the lot's verdict, and say where it ends.

    `judge` solves the position in which an unfinished attempt ends.
    """
    game, is_sideways = Game(entry.grid, entry.level.red.label), entry.exit in ("top", "bottom")
    is_upright = {
        entry.file_labels.get(each.label, each.label): each.horizontal == is_sideways
        for each in entry.level.vehicles
    }
    written = list(slides_in(answer, is_upright))
    slides = [each.move for each in written if each.move]
    others = [each.text for each in written if not each.move]
    for number, (text, move, says_upright) in enumerate(written, 1):
        try:
            if move is None:
                raise IllegalSlideError("a slide is written as in B-1, B -1, BU1 or B up 1")
            if says_upright not in (None, is_upright.get(move.label, says_upright)):
                ways = "left and right" if says_upright else "up and down"
                raise IllegalSlideError(f"{move.label} slides only {ways}")
            play(game, entry.turned(move))
        except IllegalSlideError as error:
            verdict.illegal_move(f"slide {number}, {quoted(text)}, is illegal: {error}")
            if others and move:
                verdict.notes.append(f"{quoted(others[0])} is no slide")
            outcome = Outcome.MALFORMED if others else Outcome.ILLEGAL
            attempt = Attempt(outcome, len(slides), len(game.moves), illegal_slide=number)
            return attempt, lot_entry(entry.where, game.rows, game.red)
    end = lot_entry(entry.where, game.rows, game.red)
    if game.solved:
        return _score_solution(slides, game, verdict), end
    if verdict.par is not None:  # Otherwise the lot has a fault, and no best move to name.
        _report_unfinished(entry, game, verdict, judge(end))
    outcome = Outcome.UNFINISHED if written else Outcome.EMPTY
    return Attempt(outcome, len(slides), len(game.moves)), end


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
    entry: LotEntry, game: Game, verdict: LotVerdict, onward: LotVerdict
) -> None:
    played = plural(len(game.moves), "move")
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
