"""Running stages in order, reusing whatever an earlier run of the same build has finished."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.catalogue.model import Catalogue
from pipeline.catalogue.publishing import check_destination, publish
from pipeline.config import Config
from pipeline.errors import InputError
from pipeline.files import claimed
from pipeline.fingerprint import code_fingerprint, digest
from pipeline.formats.entries import ReadOptions
from pipeline.puzzle import Puzzle, Row
from pipeline.stages import STAGES, bucket, climb, place, sweep, verify
from pipeline.stages.heritage import read_heritage
from pipeline.stages.job import Heritage, Job, Result
from pipeline.stages.journal import Journal
from pipeline.stages.store import DamagedError, Store, Stored
from pipeline.version import VERSION
from pipeline.workers import Workers, start_workers

log = logging.getLogger(__name__)

_WORK = dict(
    zip(STAGES, (place.place, sweep.sweep, climb.climb, verify.verify, bucket.bucket), strict=True)
)


@dataclass(frozen=True)
class Request:
    config: Config
    out: Path
    work: Path
    workers: int | None = None
    scheduler: str | None = None
    extend: Path | None = None
    exclude: Sequence[Path] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)


def run_stages(request: Request, stages: Sequence[str] = STAGES) -> Catalogue | None:
    """Run consecutive stages. If `bucket` is among them, publish the catalogue and return it."""
    config, publishing = request.config, stages[-1] == "bucket"
    with ExitStack() as stack:
        stack.enter_context(claimed(request.work, "--work"))
        if publishing:
            if request.out.resolve() != request.work.resolve():
                stack.enter_context(claimed(request.out, "--out"))
            check_destination(request.out)
        heritage = read_heritage(config.puzzles, request.extend, request.exclude, request.reading)
        workers = stack.enter_context(start_workers(request.workers, request.scheduler))
        run = _Run(config, heritage, Store(request.work), workers)
        if {"sweep", "climb"} & set(stages):
            # One worker compiles each puzzle's kernels. The others then find them in the cache.
            compiling = [workers.submit(each.warm_up) for each in config.puzzles if each.tiers]
            for wait in compiling:
                wait()
        for stage in STAGES[: STAGES.index(stages[-1]) + 1]:
            for puzzle in config.puzzles:
                run.complete(puzzle, stage, requested=stage in stages)
        if not publishing:
            return None
        catalogue = run.catalogue()
        publish(catalogue, request.out)
        return catalogue


class _Run:
    def __init__(
        self, config: Config, heritage: dict[str, Heritage], store: Store, workers: Workers
    ) -> None:
        self._config, self._heritage, self._store, self._workers = config, heritage, store, workers
        self._results: dict[str, dict[str, Result]] = {kind: {} for kind in heritage}

    def complete(self, puzzle: Puzzle, stage: str, requested: bool) -> None:
        """Load a stage's result if it is sound and current. Otherwise run the stage."""
        results, title = self._results[puzzle.kind], f"{stage} {puzzle.kind}"
        rows = list(results.values())[-1].rows if results else []
        config, heritage = self._config, self._heritage[puzzle.kind]
        key = digest(
            [VERSION, code_fingerprint(), title, config.seed, config.lookahead, repr(puzzle), rows]
            + [heritage] * (stage in ("climb", "bucket"))
        )
        path = self._store.path(puzzle.kind, stage)
        try:
            stored = self._store.load(puzzle.kind, stage)
        except DamagedError:
            log.warning("%s is damaged, and will be made again", path)
            stored, requested = None, True
        if stored and stored.key == key:
            results[stage], note = stored.result, " (from an earlier run)"
        elif requested:
            results[stage], note = self._perform(puzzle, stage, key, rows)
        else:
            cause = "is from another config, seed, input or version" if stored else "is missing"
            raise InputError(f"{path} {cause}; run `levelsmith {stage}` first, with these options")
        if requested and puzzle.tiers:
            log.info("%s: %s%s", title, results[stage].tally, note)

    def _perform(self, puzzle: Puzzle, stage: str, key: str, rows: list[Row]) -> tuple[Result, str]:
        config, path = self._config, self._store.path(puzzle.kind, stage, "journal")
        with Journal(path, key, self._workers) as journal:
            title, heritage = f"{stage} {puzzle.kind}", self._heritage[puzzle.kind]
            job = Job(title, puzzle, config.seed, config.lookahead, heritage, journal)
            result = _WORK[stage](job, rows)
        self._store.save(puzzle.kind, stage, Stored(key, result))
        path.unlink()
        return result, f" (resumed after {journal.reused:,} tasks)" * bool(journal.reused)

    def catalogue(self) -> Catalogue:
        results, puzzles = self._results, self._config.puzzles
        return Catalogue(
            rows={kind: results[kind]["bucket"].rows for kind in results},
            bands={p.kind: {tier.name: (tier.low, tier.high) for tier in p.tiers} for p in puzzles},
            origin={
                "generator": VERSION,
                "seed": self._config.seed,
                "config": self._config.settings,
                "extended": {kind: len(each.kept) for kind, each in self._heritage.items()},
                "excluded": {kind: len(each.excluded) for kind, each in self._heritage.items()},
                "stages": {
                    kind: {stage: result.tally._asdict() for stage, result in stages.items()}
                    for kind, stages in results.items()
                },
            },
        )
