"""Noticing that a file's claimed pars are all off in one way."""

from pipeline.core.verdict import Verdict

LEVEL_NUMBER = "they count up from line to line, so the column is a level number, not par"
ONE_MORE = "each is one move more than par, as when driving off counts as a move"
CELLS = "they count cells, where par counts a slide of any length as one move"


class Patterns:
    """Watches the verdicts of one file."""

    def __init__(self) -> None:
        self.possible = [ONE_MORE, LEVEL_NUMBER, CELLS]
        self._wrong = self._skipped = 0
        self._previous: int | None = None

    def observe(self, verdict: Verdict) -> None:
        if verdict.par_claim is None:
            self._skipped += 1  # A broken level may have had a number too.
            return
        claimed, par, counts_cells = verdict.par_claim
        step = 1 if self._previous is None else claimed - self._previous
        holds = {
            ONE_MORE: par is None or claimed == par + 1,
            LEVEL_NUMBER: 1 <= step <= 1 + self._skipped,
            CELLS: par is None or counts_cells,
        }
        self.possible = [pattern for pattern in self.possible if holds[pattern]]
        self._previous, self._skipped = claimed, 0
        self._wrong += par not in (None, claimed)

    @property
    def found(self) -> str | None:
        """One or two wrong pars can fit a pattern by chance."""
        return self.possible[0] if self.possible and self._wrong >= 3 else None

    def __str__(self) -> str:
        return f"{self._wrong:,} claimed pars are off in one way: {self.found}"
