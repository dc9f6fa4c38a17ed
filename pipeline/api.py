"""The Python API: each function does what the command of its name does.

Everything is imported on use, so that `import pipeline` and `levelsmith --help` are instant.
"""

from collections.abc import Iterator
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from pipeline.core.errors import InputError

PathName = str | PathLike[str]


def build(
    config: PathName | None = None,
    *,
    seed: int | None = None,
    out: PathName = "catalogue",
    work: PathName = "work",
    workers: int = 1,
) -> dict[str, Any]:
    """Build and publish a catalogue, and return its manifest.

    More than one worker means spawned processes, so call it under `if __name__ == "__main__"`.
    """
    from pipeline.config import load_config
    from pipeline.stages.run import Request, run_stages

    settings = load_config(None if config is None else Path(config), seed)
    catalogue = run_stages(Request(settings, Path(out), Path(work), workers))
    assert catalogue is not None
    return catalogue.manifest()


def audit(*paths: PathName, solver: str = "referee", workers: int = 1) -> Iterator[dict[str, Any]]:
    """For each level, in order, the object that `audit --json` prints."""
    from pipeline.core.entries import ReadOptions
    from pipeline.core.verdict import Method
    from pipeline.jobs.audit import verdicts
    from pipeline.jobs.sources import read_sources

    entries = read_sources([fspath(path) for path in paths or ["catalogue"]], ReadOptions())
    return (verdict.as_json() for verdict in verdicts(entries, Method(solver), True, workers))


def solve(board: str, *, moves: str | None = None, solver: str = "referee") -> dict[str, Any]:
    """For one board, or a file with one level, the object that `solve --json` prints."""
    from pipeline.core.entries import ReadOptions
    from pipeline.core.verdict import Method
    from pipeline.jobs.solve import solve_levels

    found = solve_levels(board, ReadOptions(), Method(solver), moves, workers=1)
    verdict = next(found)
    if next(found, None):
        raise InputError("this has several levels", "use audit() for them", where=board)
    return verdict.as_json()


def export(
    catalogue: PathName = "catalogue",
    *,
    format: str = "json",
    kind: str | None = None,
    tier: str | None = None,
    theme: PathName | None = None,
) -> str:
    """The text that `export` prints."""
    from pipeline.catalogue.reader import load_catalogue
    from pipeline.jobs.export import export_text

    selected = load_catalogue(Path(catalogue)).select(kind, [tier] if tier else [])
    return export_text(selected, format, None if theme is None else fspath(theme))
