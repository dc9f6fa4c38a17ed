"""Lots, as the rest of levelsmith sees them."""

from collections.abc import Iterable, Sequence

from pipeline.contract.puzzle import Judging, Making, Output, Puzzle, Reading
from pipeline.puzzles.lots import art, config
from pipeline.puzzles.lots.check import judge
from pipeline.puzzles.lots.check.verdict import LotVerdict
from pipeline.puzzles.lots.model import TAGS
from pipeline.puzzles.lots.read import (
    fields,
    framed,
    grids,
    jams,
    lines,
    matrices,
    shapes,
    side_exit,
    vehicle_rows,
)
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.spelling import looks_like_board
from pipeline.puzzles.lots.record import STANDARD_BANDS, LotRecord, LotTier
from pipeline.puzzles.lots.sweep.census import LotCensus


def _stats(records: Sequence[LotRecord]) -> Iterable[tuple[str, str]]:
    from pipeline.puzzles.lots.stats import sections  # Imported late, as pandas loads slowly.

    return sections(records)


PUZZLE = Puzzle[LotRecord, LotEntry, LotVerdict](
    kind="lots",
    plural="lots",
    id_prefix="lot-",
    record=LotRecord,
    tier=LotTier,
    standard_bands=STANDARD_BANDS,
    tags=TAGS,
    making=Making(configure=config.read_lots, census=LotCensus),
    reading=Reading(
        level_fields=("board", "width", "height"),
        read_fields=fields.read,
        fields_of=fields.of_entry,
        readers=(
            *vehicle_rows.READERS,
            *(each.READER for each in (jams, framed, lines, side_exit, matrices, grids)),
        ),
        headings=fields.HEADINGS,
        find_level=shapes.find_level,
        survey=fields.survey,
        setting_fields=fields.SETTING_FIELDS,
        spells_level=looks_like_board,
    ),
    judging=Judging(
        judge=judge.judge, judge_all=judge.judge_all, takes_attempts=True, space_of=judge.space_of
    ),
    output=Output(
        writers={"lines": lines.write},
        draw_record=art.of_record,
        draw_entry=art.of_entry,
        stats=_stats,
    ),
)
