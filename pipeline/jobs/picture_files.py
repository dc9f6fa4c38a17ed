"""Writing each level's picture, or each page of them, to a file of its own, as SVG or PNG."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.files import replacing
from pipeline.jobs import png
from pipeline.jobs.show import Card
from pipeline.puzzles import is_whole_id
from pipeline.workers import available_cores, in_order, start_workers

log = logging.getLogger(__name__)

_PNGS_PER_WORKER = 40
"""Another process is worth starting only for this many PNGs."""


def file_names(cards: Sequence[Card], suffix: str) -> Iterator[str]:
    """Name each card by its id, or else by its position. Ids are ours, never a file's text."""
    seen: Counter[str] = Counter()
    for position, card in enumerate(cards, 1):
        stem = card.id or f"level-{position:0{len(str(len(cards)))}}"
        seen[stem] += 1
        yield stem + (f"-{seen[stem]}" if seen[stem] > 1 else "") + suffix


def page_names(output: Path, pages: int) -> list[Path]:
    numbers = (f"{number:0{len(str(pages))}}" for number in range(1, pages + 1))
    return [output] if pages == 1 else [output.with_stem(f"{output.stem}-{x}") for x in numbers]


def pictures_of(ids: Collection[str], folder: Path) -> list[Path]:
    """The files in a folder that have the names which `file_names` gives these levels."""
    pictures = (*folder.glob("*.svg"), *folder.glob("*.png"))
    return sorted(x for x in pictures if x.stem in ids and is_whole_id(x.stem) and x.is_file())


def remove_dropped(pictures: Iterable[Path]) -> None:
    for path in pictures:
        path.unlink()
        log.info("removed %s, since the pack has dropped that level", path)


def write_pictures(drawings: Iterable[str], paths: Sequence[Path], png_width: int | None) -> None:
    encoded = (each.encode(errors="backslashreplace") for each in drawings)
    if png_width is None:
        _write(paths, encoded)
        return
    with start_workers(min(available_cores(), 1 + len(paths) // _PNGS_PER_WORKER)) as workers:
        tasks = (partial(png.to_png, svg, png_width) for svg in encoded)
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
