"""Running stages in order, reusing whatever an earlier run of the same build has finished."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from pipeline.config import Config
from pipeline.contract.packed import PackedRecord
from pipeline.contract.puzzle import AnyPuzzle
from pipeline.contract.record import Json
from pipeline.core.errors import BuildError, InputError
from pipeline.core.files import locked_folder
from pipeline.core.fingerprint import code_fingerprint, digest
from pipeline.core.parquet import Table
from pipeline.core.version import VERSION
from pipeline.pack.ledger import Ledger
from pipeline.pack.model import Pack, Section, joined, part_of
from pipeline.pack.publish import check_destination, publish
from pipeline.puzzles import kinds, puzzle_of
from pipeline.stages import STAGES, place, sweep, verify
from pipeline.stages.bucket.stage import bucket
from pipeline.stages.climb.shortage import ShortageError, hopeless_tiers
from pipeline.stages.climb.stage import climb
from pipeline.stages.edits.naming import Edits
from pipeline.stages.edits.opening import open_for_edit, open_replaced
from pipeline.stages.edits.planning import plan
from pipeline.stages.edits.report import report
from pipeline.stages.gate import Gate
from pipeline.stages.job import Job, Result, Tally
from pipeline.stages.layout import Layout
from pipeline.stages.needs import needs_of
from pipeline.stages.store import DamagedError, Store, Stored
from pipeline.workers import Workers, chunks_of, in_chunks, start_workers
from pipeline.workers.journal import Journal
from pipeline.workers.threads import side_by_side

log = logging.getLogger(__name__)

_ROWS_PER_TASK = 2048
_STAGE_FUNCTIONS = dict(
    zip(STAGES, (place.place, sweep.sweep, climb, verify.verify, bucket), strict=True)
)


@dataclass(frozen=True)
class Request:
    config: Path | Json | None
    seed: int | None
    out: Path
    work: Path
    workers: int | None = None
    scheduler: str | None = None
    edits: Edits = field(default_factory=Edits)
    partial: bool = False
    force: bool = False


def run_stages(request: Request, stages: Sequence[str] = STAGES) -> Json | None:
    """Run consecutive stages. If `bucket` is among them, publish and return the manifest."""
    publishing = stages[-1] == "bucket"
    with ExitStack() as stack:
        stack.enter_context(locked_folder(request.work, "--work"))
        if publishing and request.out.resolve() != request.work.resolve():
            stack.enter_context(locked_folder(request.out, "--out"))
        gate = _planned(request, publishing)
        gate.check_layout()
        config, layouts = gate.plan.config, gate.plan.layouts
        generators = config.generators
        hopeless = (
            x for kind, own in generators.items() for x in hopeless_tiers(kind, own, layouts[kind])
        )
        if not request.partial and "climb" in stages and (lines := list(hopeless)):
            raise ShortageError(*lines)
        threads = stack.enter_context(ThreadPoolExecutor())
        workers = stack.enter_context(start_workers(request.workers, request.scheduler))
        runs = {kind: _Run(kind, request, config, layouts[kind], workers) for kind in generators}
        jobs = [partial(run.go_through, stages) for run in runs.values()]
        side_by_side(jobs, workers, threads)
        if lines := [line for run in runs.values() for line in run.shortages]:
            raise ShortageError(*lines)
        return _publish(request, gate, runs, workers) if publishing else None


def _planned(request: Request, publishing: bool) -> Gate:
    extend, force, old = request.edits.extend, request.force, None
    if publishing:
        check_destination(request.out, kinds())
    is_in_place = extend is not None and extend.resolve() == request.out.resolve()
    base = open_for_edit(request.out, force) if is_in_place else None
    with suppress(InputError) if force or not publishing else nullcontext():
        old = base or open_replaced(request.out, is_edit=bool(extend))
    if extend and not base:
        base = open_for_edit(extend, force, old)
    planned = plan(request.config, request.seed, base, request.edits, request.out)
    return Gate(planned, base, old if publishing and not force else None, force)


def _publish(request: Request, gate: Gate, runs: dict[str, "_Run"], workers: Workers) -> Json:
    levels = {kind: run.results["bucket"].records for kind, run in runs.items()}
    if not any(levels.values()):
        raise BuildError("no level was found, so nothing was published", "ask for less")
    gate.check_pack(levels, request.partial)
    base, ledger = gate.base, gate.plan.ledger(levels)
    pack = _pack(gate, runs, ledger, workers)
    if base:  # Any change adds a line, so that git never merges two edits unnoticed.
        state = pack.state()
        is_same = state == base.history[-1] and ledger == base.ledger.changed(edits=())
        ledger = ledger.changed(edits=tuple(base.history) if is_same else (*base.history, state))
    manifest = publish(pack, ledger, request.out, workers)
    if base:
        report(base, pack, gate.plan.config)
    if short := [f"{kind}.tiers.{x}" for kind, names in manifest["short"].items() for x in names]:
        log.warning("published with short tiers: %s", ", ".join(short))
    return manifest


class _Run:
    """Takes one puzzle through the stages, and holds their results."""

    def __init__(
        self, kind: str, request: Request, config: Config, layout: Layout, workers: Workers
    ) -> None:
        self.puzzle, self.generator = puzzle_of(kind), config.generators[kind]
        self.layout = layout
        self._log_level = logging.DEBUG if request.edits.extend else logging.INFO
        self.results: dict[str, Result] = {}
        self._config, self._partial, self._workers = config, request.partial, workers
        self._store = Store(request.work, self.puzzle, self.generator)
        self.shortages: Sequence[str] = ()
        self._needs = needs_of(self.generator.tiers, layout, config.seed)
        self._layout_digest = layout.digest()
        self._latest = Stored(Result(Tally(0, 0, {})), "")

    def go_through(self, stages: Sequence[str]) -> None:
        """Run these stages, after loading the results of those before them."""
        if "climb" in stages and self._needs:
            self._workers.submit(self.generator.warm_up)
        if self.generator.tiers and "verify" in stages and self.puzzle.judging.warm_up:
            self._workers.submit(self.puzzle.judging.warm_up)
        try:
            for stage in STAGES[: STAGES.index(stages[-1]) + 1]:
                self._complete(stage, requested=stage in stages)
        except ShortageError as error:  # The other puzzles go on, so every short tier is named.
            self.shortages = error.lines

    def _complete(self, stage: str, requested: bool) -> None:
        """Load a stage's result if it is undamaged and current. Otherwise run the stage."""
        title, path, key = f"{stage} {self.puzzle.kind}", self._store.path(stage), self._key(stage)
        try:
            stored = self._store.load(stage, self._stored_key(stage, key), self._latest.result)
        except DamagedError:
            log.warning("%s is damaged, and will be made again", path)
            stored, requested = None, True
        if stored:
            note = " (from an earlier run)"
        elif requested:
            stored, reused = self._perform(stage, title, key)
            note = f" (resumed after {reused:,} tasks)" if reused else ""
        else:
            cause = (
                "is from another config, seed, input or version" if path.exists() else "is missing"
            )
            raise InputError(
                f"{path} {cause}", f"run `levelsmith {stage}` first, with these options"
            )
        self._latest, self.results[stage] = stored, stored.result
        if requested and self.generator.tiers:
            log.log(self._log_level, "%s: %s%s", title, stored.result.tally, note)

    def _key(self, stage: str) -> str:
        """A digest of everything that a stage's result depends on."""
        settings = [self._config.seed, repr(self.generator), self._layout_digest]
        return digest([VERSION, code_fingerprint(), stage, settings, self._latest.digest])

    @cached_property
    def _stream(self) -> str:
        """Name the random numbers after the seed, the levels at hand and the places to fill.

        Otherwise two edits of one pack would find the same levels, and so would two seasons.
        """
        known = sorted(
            x.board for x in (*(y.draft for y in self.layout.levels()), *self.layout.excluded)
        )
        places = [(need.tier.name, need.quotas[0].low, need.numbers) for need in self._needs]
        return digest([self._config.seed, known, sorted(self.layout.dropped), places])

    def _stored_key(self, stage: str, key: str) -> str:
        """Mark the key of a --partial result, so that a full build does not reuse it.

        The journal keeps the unmarked key, because the same searches serve both kinds of build.
        """
        return f"{key} partial" if self._partial and stage in ("climb", "bucket") else key

    def count_unlike_config(self) -> int:
        """Count the kept levels that were made under other settings, for an audit to excuse."""
        tiers, could_make = {x.name: x for x in self.generator.tiers}, self.generator.could_make
        made = (x.unpacked(self.puzzle.record) for x in self.layout.levels() if not x.included)
        return sum(not could_make(record, tiers[record.tier]) for record in made)

    def _perform(self, stage: str, title: str, key: str) -> tuple[Stored, int]:
        """Run a stage. Return its result, and how many tasks an earlier run had finished."""
        config, path = self._config, self._store.path(stage, "journal")
        with Journal(path, key, self._workers) as journal:
            parts = self.puzzle, self.generator, config.seed, self._stream, self.layout
            job = Job(title, *parts, self._needs, self._workers, journal, self._partial)
            result = _STAGE_FUNCTIONS[stage](job, self._latest.result)
        stored = self._store.save(stage, self._stored_key(stage, key), result)
        path.unlink()
        return stored, journal.reused


def _table_part(puzzle: AnyPuzzle, records: Sequence[PackedRecord]) -> Table:
    return part_of(puzzle, map(PackedRecord.as_text, records))


def _pack(gate: Gate, runs: dict[str, _Run], ledger: Ledger, workers: Workers) -> Pack:
    config = gate.plan.config
    sections = {}
    kept = gate.base.pack.places() if gate.base else {}
    for kind, run in runs.items():
        bands = {tier.name: tier.band for tier in run.generator.tiers}
        chunks = chunks_of(
            [x.without_draft() for x in run.results["bucket"].records], _ROWS_PER_TASK
        )
        table = joined(
            run.puzzle, list(in_chunks(workers, partial(_table_part, run.puzzle), chunks))
        )
        sections[kind] = Section(run.puzzle, table, bands, run.layout.revision)
    origin = {
        "generator": VERSION,
        "seed": config.seed,
        "config": config.settings,
        "extended": {
            kind: sum(x.id in kept for x in run.layout.levels()) for kind, run in runs.items()
        },
        "excluded": {kind: len(run.layout.excluded) for kind, run in runs.items()},
        "unlike_config": {kind: run.count_unlike_config() for kind, run in runs.items()},
        "twins": {kind: run.results["bucket"].tally.twins for kind, run in runs.items()},
        "short": {kind: list(run.results["bucket"].tally.short) for kind, run in runs.items()},
        "stages": {
            kind: {stage: result.tally.yields() for stage, result in run.results.items()}
            for kind, run in runs.items()
        },
    }
    return Pack(sections, origin, None, ledger.public_dropped(), sorted(ledger.marks()))
