"""The Python API: each function does what its command does.

Everything is imported on use, so that `import pipeline` and `levelsmith --help` are instant.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, cast

from pipeline.core.errors import InputError
from pipeline.core.files import expand_home

if TYPE_CHECKING:
    from pipeline.core.opening import Source
    from pipeline.stages.edits.naming import Edits

PathName = str | PathLike[str]
Levels = PathName | Mapping[str, Any] | Iterable[Any]
"""A path or a board, or levels in memory: a level, an export, a list, or a pandas DataFrame."""
_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Drawing(str):
    """SVG text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def build(
    config: PathName | Mapping[str, Any] | None = None,
    *,
    seed: int | None = None,
    out: PathName = "catalogue",
    work: PathName = "work",
    workers: int = 1,
    extend: PathName | None = None,
    drop: PathName | Iterable[PathName] = (),
    arrange: PathName | None = None,
    include: Levels = (),
    exclude: Levels = (),
    partial: bool = False,
    force: bool = False,
) -> dict[str, Any]:
    """Build and publish a catalogue, and return its manifest.

    More than one worker means spawned processes, so call it under `if __name__ == "__main__"`.
    """
    edits = _edits(
        None if extend is None else _path(extend, "extend"), drop, arrange, include, exclude
    )
    return _publish(
        config, edits, _path(out, "out"), work, workers, seed=seed, partial=partial, force=force
    )


def edit(
    pack: PathName,
    *,
    put: Mapping[str, Levels] = _NOTHING,
    remove: PathName | Iterable[PathName] = (),
    move: Mapping[str, str] = _NOTHING,
    rename: Mapping[str, str] = _NOTHING,
    drop: PathName | Iterable[PathName] = (),
    arrange: PathName | None = None,
    include: Levels = (),
    exclude: Levels = (),
    config: PathName | Mapping[str, Any] | None = None,
    seed: int | None = None,
    work: PathName = "work",
    workers: int = 1,
    partial: bool = False,
    force: bool = False,
) -> dict[str, Any]:
    """Change a pack in place, and return its manifest."""
    from pipeline.stages.edits.opening import folder_to_edit

    edits = replace(
        _edits(path := _path(pack, "pack"), drop, arrange, include, exclude),
        put=[(place, _one_source(level)) for place, level in _pairs(put, "put", object)],
        remove=tuple(map(expand_home, _names(remove, "remove"))),
        move=_pairs(move, "move", str),
        rename=_pairs(rename, "rename", str),
    )
    return _publish(
        config, edits, folder_to_edit(path), work, workers, seed=seed, partial=partial, force=force
    )


def _edits(
    pack: Path | None, drop: object, arrange: object, include: Levels, exclude: Levels
) -> "Edits":
    from pipeline.stages.edits.naming import Edits

    return Edits(
        extend=pack,
        drop=tuple(map(expand_home, _names(drop, "drop"))),
        arrange=None if arrange is None else _path(arrange, "arrange"),
        include=_sources(include),
        exclude=_sources(exclude),
    )


def _publish(
    config: object, edits: "Edits", out: Path, work: object, workers: int, **others: Any
) -> dict[str, Any]:
    from pipeline.stages.run import Request, run_stages

    source: Path | dict[str, Any] | None = None
    if config is not None:
        source = dict(config) if isinstance(config, Mapping) else _path(config, "config")
    request = Request(
        source, out=out, work=_path(work, "work"), workers=_workers(workers), edits=edits, **others
    )
    return cast(dict[str, Any], run_stages(request))


def audit(
    *paths: Levels,
    solver: str | None = None,
    workers: int = 1,
    since: Levels | None = None,
    no_twins: bool = False,
    catalogue: PathName = "catalogue",
) -> Iterator[dict[str, Any]]:
    """Yield for each level, in order, the object that `audit --json` prints."""
    from pipeline.contract.entry import ReadOptions
    from pipeline.contract.verdict import SolverOptions
    from pipeline.jobs.audit.run import Gates, run_audit

    sources = [source for each in paths or ["catalogue"] for source in _sources(each)]
    gates = Gates([] if since is None else _sources(since), no_twins)
    reading = ReadOptions(catalogue=_path(catalogue, "catalogue"))
    found = run_audit(sources, reading, SolverOptions(solver), gates, _workers(workers))
    return (verdict.as_json() for verdict in found)


def solve(
    board: Levels,
    *,
    moves: str | Iterable[str | int] | None = None,
    solver: str | None = None,
    catalogue: PathName = "catalogue",
) -> dict[str, Any]:
    """Solve one level, and return the object that `solve --json` prints."""
    from pipeline.contract.entry import ReadOptions
    from pipeline.contract.verdict import SolverOptions
    from pipeline.jobs.solve import solve_levels

    attempt = None if moves is None else _attempt(moves)
    pack = _path(catalogue, "catalogue")
    options = SolverOptions(solver, lists_best_moves=True)
    found = solve_levels(_one_source(board), pack, ReadOptions(), options, attempt, 1)
    verdict = next(found)
    if next(found, None):
        raise InputError("this has several levels", "use audit() for them", verdict.where.file)
    return verdict.as_json()


def export(
    catalogue: Levels = "catalogue",
    *,
    format: str = "json",
    kind: str | None = None,
    tier: str | Iterable[str] | None = None,
    id: str | Iterable[str] | None = None,
    par: int | str | None = None,
    tag: str | Iterable[str] | None = None,
    size: int | str | None = None,
    first: int | None = None,
    sort: bool = False,
    theme: PathName | None = None,
    force: bool = False,
    input_format: str | None = None,
    columns: str | None = None,
    origin: int | None = None,
    exit: str | None = None,
    red: str | None = None,
    sides: str | None = None,
) -> str:
    """Return the text that `levelsmith export` prints."""
    from pipeline.contract.columns import Columns
    from pipeline.contract.entry import ReadOptions
    from pipeline.jobs.adopt import selected_levels
    from pipeline.jobs.export import export_text
    from pipeline.pack.select import Filters, par_range, size_of

    pars = par_range(None if par is None else str(par))
    tiers, ids, tags = _names(tier or (), "tier"), _names(id or (), "id"), _names(tag or (), "tag")
    first = None if first is None else _number(first, "first", 1, 10**9)
    board_size = size_of(None if size is None else str(size))
    filters = Filters(kind, tiers, ids, pars, tags, board_size, first, bool(sort))
    names = Columns() if columns is None else Columns.parse(str(columns))
    reading = ReadOptions(input_format, red, sides, board_size, names, origin, exit)
    selected = selected_levels(_sources(catalogue), reading, filters, force, workers=1)
    return export_text(selected, format, None if theme is None else str(_path(theme, "theme")))


def show(
    level: Levels,
    *,
    solution: bool = False,
    bare: bool = False,
    theme: PathName | None = None,
    catalogue: PathName = "catalogue",
) -> str:
    """Draw levels as SVG text, which a notebook shows as a picture."""
    from pipeline.contract.entry import ReadOptions
    from pipeline.jobs import svg_sheet
    from pipeline.jobs.show import cards_of
    from pipeline.pack.select import Filters

    theme_source = None if theme is None else str(_path(theme, "theme"))
    pack = _path(catalogue, "catalogue")
    shown = cards_of(_one_source(level), pack, Filters(), ReadOptions(), theme_source, solution)
    return Drawing(svg_sheet.draw(shown.cards, shown.pictures, svg_sheet.Layout(bare=bare)))


def vary(
    level: Levels,
    *,
    par: int | str | None = None,
    changes: int = 2,
    count: int = 10,
    catalogue: PathName = "catalogue",
) -> list[dict[str, Any]]:
    """Return the objects that `vary --json` prints: the original lot, and then its variants."""
    from pipeline.contract.entry import ReadOptions
    from pipeline.contract.varying import MOST_CHANGES, Wishes
    from pipeline.jobs.vary import as_objects, vary_level
    from pipeline.pack.select import par_range

    band = par_range(None if par is None else str(par))
    wishes = Wishes(
        band, _number(changes, "changes", 0, MOST_CHANGES), _number(count, "count", 1, 100)
    )
    pack = _path(catalogue, "catalogue")
    return as_objects(vary_level(_one_source(level), pack, ReadOptions(), wishes))


def _number(value: object, name: str, low: int, high: int) -> int:
    if not (isinstance(value, Integral) and low <= int(value) <= high):
        raise _bad_argument(name, value, f"a whole number from {low} to {high:,}")
    return int(value)


def _bad_argument(name: str, value: object, wanted: str) -> InputError:
    return InputError(f"{name} is {value!r:.50}", f"give {wanted}")


def _path(value: object, name: str) -> Path:
    if not isinstance(value, str | PathLike) or "\0" in str(value):
        raise _bad_argument(name, value, "a path")
    return Path(expand_home(fspath(value)))


def _workers(value: int | None) -> int | None:
    """Check the number of workers. None and 0 mean one worker for each core."""
    if value is not None and (not isinstance(value, int) or value < 0):
        raise _bad_argument("workers", value, "a whole number, 1 or more")
    return value


def _names(value: object, name: str) -> tuple[str, ...]:
    items = [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)
    if not all(isinstance(item, str | PathLike) for item in items):
        raise _bad_argument(name, value, "text, or a list of it")
    return tuple(fspath(cast(PathName, item)) for item in items)


def _pairs(value: object, name: str, kind: type) -> list[tuple[str, Any]]:
    pairs = list(value.items()) if isinstance(value, Mapping) else [(None, None)]
    if not all(isinstance(key, str) and isinstance(item, kind) for key, item in pairs):
        raise _bad_argument(name, value, "a dict, such as {'easy:1': 'easy:3'}")
    return cast(list[tuple[str, Any]], pairs)


def _attempt(moves: object) -> str:
    """Turn text, a list of slides or a list of tiles into the text of --moves."""
    if isinstance(moves, Iterable) and not isinstance(moves, str | bytes):
        moves = [str(item) if isinstance(item, Integral) else item for item in moves]
    return "\n".join(_names(moves, "moves"))


def _sources(levels: Any) -> list["Source"]:
    """Turn an argument into sources: one for each path, and others for the levels in memory."""
    from pipeline.core.opening import InMemory
    from pipeline.pack.rows import is_ours
    from pipeline.sources import is_spelt_out

    if hasattr(levels, "notna"):  # A DataFrame, or one of its rows.
        levels = levels.astype(object).where(levels.notna(), None)  # pandas has NaN for null.
        levels = levels.to_dict("records") if hasattr(levels, "columns") else levels.to_dict()
    if isinstance(levels, Mapping):
        return [InMemory(dict(levels))]
    if isinstance(levels, str | PathLike):
        return [expand_home(fspath(levels))]
    if isinstance(levels, bytes) or not isinstance(levels, Iterable):
        raise _bad_argument(
            "the level", levels, "a path, a board, a level as a dict, or a list of them"
        )
    paths: list[Source] = []
    in_memory = []
    for item in levels:
        if isinstance(item, PathLike) or (isinstance(item, str) and not is_spelt_out(item)):
            paths.append(expand_home(fspath(item)))
        else:
            in_memory.append(item)
    return [*paths, *(InMemory(list(alike)) for _, alike in groupby(in_memory, is_ours))]


def _one_source(level: object) -> "Source":
    sources = _sources(level)
    if len(sources) != 1:
        raise _bad_argument("the level", level, "one file, or levels in memory")
    return sources[0]
