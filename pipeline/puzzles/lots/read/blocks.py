"""Lots that take several lines each, with a name or a par on the lines around them."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator

from pipeline.contract.entry import Broken, ReadOptions, entry_or_broken
from pipeline.contract.text_file import TextFile
from pipeline.core.errors import Where
from pipeline.core.text import Line, is_comment, words
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.exits import EXIT_IN_TEXT, with_exit_in
from pipeline.puzzles.lots.read.spelling import PAR_IN_TEXT, is_par, par_in

ReadBlock = Callable[[Where, list[Line], int | None, ReadOptions], LotEntry]

_MOST_LABELS = 3


def read_blocks(
    file: TextFile, blocks: Iterable[list[Line]], read: ReadBlock, options: ReadOptions
) -> Iterator[LotEntry | Broken]:
    """More than a few lines between two lots may be a broken one, and stay unread."""

    def with_labels(where: Where, block: list[Line], labels: list[Line]) -> LotEntry:
        texts = [line.text for line in labels]
        return read(where, block, par_in(texts), with_exit_in(texts, options))

    lines, done = list(file), 0
    for block in blocks:
        first, end = (
            bisect_left(lines, (at, "")) for at in (block[0].number, block[-1].number + 1)
        )
        above = [x for x in lines[done:first] if words(x.text) and not is_comment(x.text)]
        labels = above if len(above) <= _MOST_LABELS else []
        claims_par = any(PAR_IN_TEXT.search(line.text) for line in labels)
        below = [line for line in lines[end : end + 1] if is_par(line.text) and not claims_par]
        labels, done = labels + below, end + len(below)
        titles = [x for x in labels if not (is_par(x.text) or EXIT_IN_TEXT.match(x.text))]
        name = titles.pop() if titles else None
        for title in titles:
            file.pass_title(title)
        file.use(line.number for line in block + labels if line not in titles)
        where = Where(file.name, block[0].number, name.text.strip()[:80] if name else "")
        yield entry_or_broken(where, with_labels, block, labels)
