"""What an audit finds out about a lot."""

from dataclasses import dataclass
from functools import lru_cache

from pipeline.contract.record import Json
from pipeline.contract.verdict import Verdict
from pipeline.puzzles.lots.model import Move

_text_of = lru_cache(maxsize=1024)(Move.__str__)
"""A move's text is cached, because one process writes the same few moves throughout a report."""


@dataclass
class LotVerdict(Verdict):
    kind = "lots"
    claimed_par: int | None = None
    claimed_states: int | None = None
    states: int | None = None
    par: int | None = None
    par_at_least: int | None = None
    par_at_most: int | None = None
    """The two bounds are given only when par is not known."""
    solution: list[Move] | None = None
    """A solution of `par` moves, or of `par_at_most` moves when par is not known."""
    next_move: Move | None = None
    remaining: int | None = None
    """The best move after an unfinished attempt, and the moves to go, counting that one."""

    position: str | list[list[str]] | None = None
    """The board on which an attempt ends."""
    best_moves: list[str] | None = None
    """Every slide that begins a shortest solution, from the start or from `position`."""

    def finding(self) -> str:
        return f"par {self.par}, {self.states:,} states" if self.states else f"par {self.par}"

    def answer(self) -> list[str]:
        if self.attempt or not self.solution:
            return []
        return [" ".join(map(str, self.solution))]

    def facts(self) -> Json:
        solution = None if self.solution is None else list(map(_text_of, self.solution))
        next_move = self.next_move and str(self.next_move)
        return super().facts() | {"solution": solution, "next_move": next_move}
