"""A text file whose every line must be accounted for.

A reader says which lines it has used. Any other line that is neither blank nor a comment is
reported, so a level cannot vanish through a gap in a reader.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, groupby, islice

from pipeline.core.errors import InputError, Where
from pipeline.core.text import MAX_LINE, Line, is_comment, note_title, quoted, words

HEAD_LINES = 200


class TextFile:
    def __init__(self, name: str, text: str, spells_level: Callable[[str], object]) -> None:
        self.name = name
        self._texts = ["", *text.split("\n")]
        self._used = bytearray(len(self._texts))
        self._reported_to = 0
        self._spells_level = spells_level
        self.head = list(islice(dropwhile(lambda line: not line.text.strip(), self), HEAD_LINES))
        """The first lines of the file, by which readers recognise its layout."""

    def __iter__(self) -> Iterator[Line]:
        for number, text in enumerate(self._texts):
            if number and len(text) <= MAX_LINE:
                yield Line(number, text)

    def use(self, numbers: Iterable[int]) -> None:
        """Mark lines as used, because they belong to a level or to a reported fault."""
        for number in numbers:
            self._used[number] = True

    def pass_title(self, line: Line) -> None:
        """Skip a line as a title and log that, unless the line may hold a level."""
        if self._is_filler(line.text) or self._used[line.number]:
            return
        if not any(map(self._spells_level, words(self._texts[line.number]))):
            self.use([line.number])
            note_title(self.name, line)

    def unread(self, before: int | None = None) -> list[InputError]:
        """Return a fault for each run of unused lines that has not been reported yet."""
        end = max(self._reported_to, len(self._texts) if before is None else before)
        start, self._reported_to = self._reported_to, end
        if self._used.find(False, start, end) < 0:
            return []
        lines = [
            number
            for number in range(start, end)
            if not self._used[number] and not self._is_filler(self._texts[number])
        ]
        faults = []
        for _, run in groupby(enumerate(lines), key=lambda each: each[1] - each[0]):
            first, *rest = (number for _, number in run)
            faults.append(self._fault(first, len(rest)))
        return faults

    def overlong_line(self) -> InputError | None:
        too_long = (at for at, text in enumerate(self._texts) if len(text) > MAX_LINE)
        return next((self._fault(number, 0) for number in too_long), None)

    def _is_filler(self, text: str) -> bool:
        if len(text) > MAX_LINE:
            return False
        cells = words(text)
        is_only_brackets = not "".join(cells).strip("[]{}()")
        return is_only_brackets or (is_comment(text) and not self._spells_level(cells[0]))

    def _fault(self, number: int, more: int) -> InputError:
        text, where = self._texts[number], Where(self.name, number)
        if len(text) > MAX_LINE:
            cause = f"the line is longer than the limit of {MAX_LINE:,} characters"
            return InputError(cause, "split it", where)
        what = f"{quoted(text.strip())}, to line {number + more}," if more else quoted(text.strip())
        fix = "give each level lines of its own, with no row numbers, and put # before a note"
        return InputError(f"{what} was not read as part of any level", fix, where)
