"""Writing each level's picture to a file of its own, as SVG or PNG."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.jobs import png
from pipeline.jobs.show import Card
from pipeline.jobs.svg_sheet import draw_alone
from pipeline.workers import available_cores, in_order, start_workers

_PNGS_PER_WORKER = 40
"""Another process is worth starting only for this many PNGs."""


def file_names(cards: Sequence[Card], suffix: str) -> Iterator[str]:
    """Name each card by its id, or else by its position. Ids are ours, never a file's text."""
    seen: Counter[str] = Counter()
    for position, card in enumerate(cards, 1):
        stem = card.id or f"level-{position:0{len(str(len(cards)))}}"
        seen[stem] += 1
        yield stem + (f"-{seen[stem]}" if seen[stem] > 1 else "") + suffix


def write_pictures(
    cards: Sequence[Card],
    pictures: Mapping[str, str],
    paths: Sequence[Path],
    bare: bool,
    png_width: int | None,
) -> None:
    drawings = (
        draw_alone(each, pictures, bare).encode(errors="backslashreplace") for each in cards
    )
    if png_width is None:
        _write(paths, drawings)
        return
    with start_workers(min(available_cores(), 1 + len(cards) // _PNGS_PER_WORKER)) as workers:
        tasks = (partial(png.to_png, svg, png_width) for svg in drawings)
        _write(paths, in_order(workers.submit, tasks, workers.count))


def _write(paths: Iterable[Path], contents: Iterable[bytes]) -> None:
    for path, content in zip(paths, contents, strict=True):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
        except OSError as error:
            raise InputError(
                f"cannot be written ({error.strerror})", "write elsewhere", where=path
            ) from None
