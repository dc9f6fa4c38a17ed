"""Noticing that most of a file's claimed pars are off in one way."""

from collections import Counter

from pipeline.contract.verdict import Verdict

LEVEL_NUMBER = "they count up from line to line, so the column is a level number, not par"
ONE_MORE = "each is one move more than par, as when driving off counts as a move"
CELLS = "they count cells, where par counts a slide of any length as one move"

_MIN_WRONG_PARS = 3
"""A pattern must explain this many wrong pars, since one or two can fit it by chance."""


class ParPatterns:
    """Counts, for one file, how many wrong pars each known pattern would explain."""

    def __init__(self) -> None:
        self._explained = Counter(dict.fromkeys([ONE_MORE, LEVEL_NUMBER, CELLS], 0))
        self._claims = self._skipped = self._counting_from_one = 0
        self._previous: int | None = None

    def observe(self, verdict: Verdict) -> None:
        if verdict.par_claim is None:
            self._skipped += 1  # A broken level may have had a number too.
            return
        claimed, par, counts_cells = verdict.par_claim
        step = 1 if self._previous is None else claimed - self._previous
        if par is not None and par != claimed:
            self._explained[ONE_MORE] += claimed == par + 1
            self._explained[LEVEL_NUMBER] += 1 <= step <= 1 + self._skipped
            self._explained[CELLS] += counts_cells
        self._counting_from_one += claimed == self._claims + 1
        self._claims += 1
        self._previous, self._skipped = claimed, 0

    def remark(self) -> str | None:
        ((pattern, count),) = self._explained.most_common(1)
        # Levels that are numbered by par fit the pattern even where the number is right.
        fitting = max(count, self._counting_from_one) if pattern == LEVEL_NUMBER else count
        if count < _MIN_WRONG_PARS or 2 * fitting <= self._claims:
            return None
        return f"{count:,} of {self._claims:,} claimed pars are off in one way: {pattern}"
