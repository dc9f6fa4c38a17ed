"""Running stages in order, reusing whatever an earlier run of the same build has finished."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import dataclass, field
from functools import partial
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
from pipeline.stages.edits.opening import Base, open_base, open_replaced
from pipeline.stages.edits.planning import Edits, Planned, config_for, plan, refuse_unread
from pipeline.stages.gate import refuse_losses, report_changes
from pipeline.stages.job import GivenLevels, Job, Result, Tally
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
        base, (config, given, ledger) = _checked_plan(request, publishing)
        generators = config.generators
        hopeless = (
            x for kind, own in generators.items() for x in hopeless_tiers(kind, own, given[kind])
        )
        if not request.partial and "climb" in stages and (lines := list(hopeless)):
            raise ShortageError(*lines)
        threads = stack.enter_context(ThreadPoolExecutor())
        workers = stack.enter_context(start_workers(request.workers, request.scheduler))
        runs = {kind: _Run(kind, request, config, given[kind], workers) for kind in generators}
        jobs = [partial(run.go_through, stages) for run in runs.values()]
        side_by_side(jobs, workers, threads)
        if lines := [line for run in runs.values() for line in run.shortages]:
            raise ShortageError(*lines)
        if not publishing:
            return None
        if not (pack := _pack(config, runs, ledger, workers)):
            raise BuildError("no level was found, so nothing was published", "ask for less")
        if base and base.pack.origin and base.pack.ids_by_place() == pack.ids_by_place():
            ledger = ledger.model_copy(update={"edits": base.ledger.edits})
        manifest = publish(pack, ledger, request.out, workers)
        if base:
            report_changes(base.pack, pack)
        for run in runs.values():
            run.warn_of_twins_and_short_tiers()
        return manifest


def _checked_plan(request: Request, publishing: bool) -> tuple[Base | None, Planned]:
    """Plan the build, and take it through the gate before any search."""
    if publishing:
        check_destination(request.out, kinds())
    extend, replaced = request.edits.extend, None
    with suppress(InputError) if request.force or not publishing else nullcontext():
        replaced = open_replaced(request.out, is_edit=bool(extend))
    base = None
    if extend:
        is_in_place = (
            replaced and replaced.pack.origin and extend.resolve() == request.out.resolve()
        )
        base = replaced if is_in_place else open_base(extend, replaced)
    planned = plan(config_for(request.config, request.seed, base), base, request.edits)
    if not request.force:
        if base and extend:
            refuse_unread(base.ledger.excluded, planned.ledger.excluded, extend)
        if replaced and publishing:
            refuse_losses(replaced, base, planned, request.out)
    return base, planned


class _Run:
    """Takes one puzzle through the stages, and holds their results."""

    def __init__(
        self, kind: str, request: Request, config: Config, given: GivenLevels, workers: Workers
    ) -> None:
        self.puzzle, self.generator = puzzle_of(kind), config.generators[kind]
        self.given = given
        self.results: dict[str, Result] = {}
        self._config, self._partial, self._workers = config, request.partial, workers
        self._store = Store(request.work, self.puzzle, self.generator)
        self.shortages: Sequence[str] = ()
        self._given_digest = given.digest()
        self._latest = Stored(Result(Tally(0, 0, {})), "")

    def go_through(self, stages: Sequence[str]) -> None:
        """Run these stages, after loading the results of those before them."""
        if "climb" in stages and needs_of(self.generator.tiers, self.given, self._config.seed):
            self._workers.submit(self.generator.warm_up)
        if self.generator.tiers and "verify" in stages and self.puzzle.judging.warm_up:
            self._workers.submit(self.puzzle.judging.warm_up)
        try:
            for stage in STAGES[: STAGES.index(stages[-1]) + 1]:
                self._complete(stage, requested=stage in stages)
        except (
            ShortageError
        ) as error:  # The other puzzles go on, so that every short tier is named.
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
            log.info("%s: %s%s", title, stored.result.tally, note)

    def _key(self, stage: str) -> str:
        """A digest of everything that a stage's result depends on."""
        settings = [self._config.seed, repr(self.generator), self._given_digest]
        return digest([VERSION, code_fingerprint(), stage, settings, self._latest.digest])

    def _stream(self) -> str:
        """Name the random numbers after the seed, the levels at hand and the places to fill.

        Otherwise two edits of one pack would find the same levels, and so would two seasons.
        """
        given, seed = self.given, self._config.seed
        known = [*(x.draft for x in (*given.kept, *given.included)), *given.excluded]
        needs = needs_of(self.generator.tiers, given, seed)
        places = [(x.tier.name, x.quotas[0].low, x.numbers) for x in needs]
        return digest([seed, sorted(x.board for x in known), sorted(given.dropped_ids), places])

    def _stored_key(self, stage: str, key: str) -> str:
        """Mark the key of a --partial result, so that a full build does not reuse it.

        The journal keeps the unmarked key, because the same searches serve both kinds of build.
        """
        return f"{key} partial" if self._partial and stage in ("climb", "bucket") else key

    def count_unlike_config(self) -> int:
        """Count the kept levels that were made under other settings, for an audit to excuse."""
        tiers, could_make = {x.name: x for x in self.generator.tiers}, self.generator.could_make
        made = (x.unpacked(self.puzzle.record) for x in self.given.kept if not x.included)
        return sum(not could_make(record, tiers[record.tier]) for record in made)

    def warn_of_twins_and_short_tiers(self) -> None:
        tally, kind = self.results["bucket"].tally, self.puzzle.kind
        if tally.twins and any(x.variety.twins == "avoid" for x in self.generator.tiers):
            counts = f"{tally.twins:,} of {tally.kept:,} {self.puzzle.plural}"
            fix = f"for fewer, raise {kind}.search.twin_steps or ask for less"
            log.warning("%s have a twin; %s", counts, fix)
        if tally.short:
            names = ", ".join(f"{kind}.tiers.{name}" for name in tally.short)
            log.warning("published with short tiers: %s", names)

    def _perform(self, stage: str, title: str, key: str) -> tuple[Stored, int]:
        """Run a stage. Return its result, and how many tasks an earlier run had finished."""
        config, path = self._config, self._store.path(stage, "journal")
        with Journal(path, key, self._workers) as journal:
            parts = self.puzzle, self.generator, config.seed, self._stream(), self.given
            job = Job(title, *parts, self._workers, journal, self._partial)
            result = _STAGE_FUNCTIONS[stage](job, self._latest.result)
        stored = self._store.save(stage, self._stored_key(stage, key), result)
        path.unlink()
        return stored, journal.reused


def _table_part(puzzle: AnyPuzzle, records: Sequence[PackedRecord]) -> Table:
    return part_of(puzzle, map(PackedRecord.as_text, records))


def _pack(config: Config, runs: dict[str, _Run], ledger: Ledger, workers: Workers) -> Pack:
    sections = {}
    for kind, run in runs.items():
        bands = {tier.name: tier.band for tier in run.generator.tiers}
        chunks = chunks_of(
            [x.without_draft() for x in run.results["bucket"].records], _ROWS_PER_TASK
        )
        table = joined(
            run.puzzle, list(in_chunks(workers, partial(_table_part, run.puzzle), chunks))
        )
        sections[kind] = Section(run.puzzle, table, bands, run.given.revision)
    origin = {
        "generator": VERSION,
        "seed": config.seed,
        "config": config.settings,
        "extended": {kind: len(run.given.kept) for kind, run in runs.items()},
        "excluded": {kind: len(run.given.excluded) for kind, run in runs.items()},
        "unlike_config": {kind: run.count_unlike_config() for kind, run in runs.items()},
        "twins": {kind: run.results["bucket"].tally.twins for kind, run in runs.items()},
        "short": {kind: list(run.results["bucket"].tally.short) for kind, run in runs.items()},
        "stages": {
            kind: {stage: result.tally.yields() for stage, result in run.results.items()}
            for kind, run in runs.items()
        },
    }
    return Pack(sections, origin, None, ledger.public_dropped(), sorted(ledger.marks()))
