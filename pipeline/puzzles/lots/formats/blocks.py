"""Lots that take several lines each, with a name or a par on the lines above them."""

from collections.abc import Callable, Iterable, Iterator

from pipeline.core.entries import Broken, ReadOptions, guarded
from pipeline.core.errors import Where
from pipeline.core.text import Line, is_comment, words
from pipeline.core.textfile import TextFile
from pipeline.puzzles.lots.formats.entry import LotEntry
from pipeline.puzzles.lots.formats.spelling import PAR_IN_TEXT, par_in

ReadBlock = Callable[[Where, list[Line], int | None, ReadOptions], LotEntry]

_MOST_LABELS = 3


def read_blocks(
    file: TextFile, blocks: Iterable[list[Line]], read: ReadBlock, options: ReadOptions
) -> Iterator[LotEntry | Broken]:
    """More than a few lines between two lots may be a broken one, and stay unread."""

    def with_par(where: Where, block: list[Line], labels: list[Line]) -> LotEntry:
        return read(where, block, par_in(line.text for line in labels), options)

    lines = iter(file)
    for block in blocks:
        above = []
        for line in lines:
            if line.number == block[-1].number:
                break
            if line.number < block[0].number and words(line.text) and not is_comment(line.text):
                above.append(line)
        labels = above if len(above) <= _MOST_LABELS else []
        titles = [line for line in labels if not PAR_IN_TEXT.fullmatch(line.text.strip())]
        name = titles.pop() if titles else None
        for title in titles:
            file.pass_title(title)
        file.use(line.number for line in block + labels if line not in titles)
        where = Where(file.name, block[0].number, name.text.strip()[:80] if name else "")
        yield guarded(where, with_par, block, labels)
