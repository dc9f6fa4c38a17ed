"""The `stats` job: figures about the levels of packs and files, and about the stages of builds."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence

from pipeline.contract.entry import Broken, Entry, ReadOptions
from pipeline.contract.record import Json
from pipeline.contract.stats import Counted, Figures, Group
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import InputError
from pipeline.core.progress import with_progress
from pipeline.core.text import display_name, plural, printable
from pipeline.jobs.audit.judging import verdicts
from pipeline.pack.model import Pack
from pipeline.puzzles import all_puzzles, puzzle_of
from pipeline.sources import pack_or_entries

log = logging.getLogger(__name__)


def describe(
    sources: Sequence[str], reading: ReadOptions, solver_options: SolverOptions, workers: int | None
) -> Figures:
    """Describe the levels of all the sources together, so that twins across them count."""
    sources = list(dict.fromkeys(sources))
    levels: defaultdict[str, list[Counted]] = defaultdict(list)
    stages, stage_sections = {}, []

    def add(kind: str, level: Counted) -> None:
        shrink = puzzle_of(kind).output.shrink_for_stats
        levels[kind].append(shrink(level) if shrink else level)

    for source in sources:
        grouping = _Grouping(display_name(source), names_file=len(sources) > 1)
        if isinstance(found := pack_or_entries(source, reading), Pack):
            for kind, section in found.sections.items():
                for each in section.records():
                    add(kind, Counted(grouping.of(each.tier), str(each.number), each.level, each))
            if text := _stages_text(found.origin):
                stages[grouping.file] = found.origin["stages"]
                title = f"Stages of {grouping.file}" if grouping.names_file else "Stages"
                stage_sections.append((printable(title), text))
        else:
            for kind, level in _solved(list(map(_sound, found)), grouping, solver_options, workers):
                add(kind, level)
    parts = {
        puzzle.kind: puzzle.output.stats(levels[puzzle.kind])
        for puzzle in all_puzzles()
        if levels[puzzle.kind]
    }
    data = {kind: part.data for kind, part in parts.items()} | {"stages": stages}
    return Figures(
        data, [each for part in parts.values() for each in part.sections] + stage_sections
    )


def as_text(figures: Figures) -> str:
    return "\n".join(f"{title}\n{'─' * len(title)}\n{text}\n" for title, text in figures.sections)


class _Grouping:
    """Names the groups of one source. Their labels name it only if there are several sources."""

    def __init__(self, file: str, names_file: bool) -> None:
        self.file, self.names_file = file, names_file

    def of(self, tier: str | None) -> Group:
        label = f"{self.file}: {tier}" if tier and self.names_file else tier or self.file
        return Group(self.file, tier, printable(label))


def _sound(entry: Entry | Broken) -> Entry:
    if isinstance(entry, Broken):
        raise entry.raised()
    for fault in entry.faults:
        raise InputError(fault.message, "`levelsmith audit` lists all faults", entry.where)
    return entry


def _solved(
    entries: list[Entry], grouping: _Grouping, solver_options: SolverOptions, workers: int | None
) -> Iterator[tuple[str, Counted]]:
    """Solve levels that are not from a pack, and yield each with its kind."""
    found, faulty = verdicts(entries, solver_options, False, workers, with_drafts=True), []
    for entry, verdict in zip(entries, with_progress(found, "stats", "levels"), strict=True):
        name = printable(str(entry.where).removeprefix(f"{grouping.file}:"))
        yield entry.kind, Counted(grouping.of(None), name, entry.level, verdict)
        if verdict.faults:
            faulty.append(verdict)
    if faulty:
        log.warning(
            "%s would fail an audit, and the figures hold only what was proved. The first: %s: %s",
            plural(len(faulty), "level"),
            faulty[0].where,
            faulty[0].faults[0].message,
        )


def _stages_text(origin: Json) -> str:
    """What each stage kept and dropped, or nothing if the manifest does not say."""
    try:
        lines = [
            f"{stage:6} {kind:8} {tally['taken']:9,} in {tally['kept']:7,} kept "
            f"{tally['kept'] / tally['taken']:5.0%}  "
            + ", ".join(f"{count:,} {reason}" for reason, count in tally["dropped"].items())
            for kind, stages in origin["stages"].items()
            for stage, tally in stages.items()
            if tally["taken"]
        ]
    except (KeyError, TypeError, ValueError, AttributeError):
        return ""
    return "\n".join(printable(line.rstrip()) for line in lines)
