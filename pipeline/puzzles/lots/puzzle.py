"""Lots, as the rest of levelsmith sees them."""

from collections.abc import Iterable, Sequence

from pipeline.contract.census import par_line
from pipeline.contract.draft import Draft
from pipeline.contract.generator import LevelIndex
from pipeline.contract.puzzle import Judging, Making, Output, Puzzle, Reading, Twins
from pipeline.contract.stats import Counted, Figures
from pipeline.contract.varying import Variations, Wishes
from pipeline.core.errors import InputError
from pipeline.puzzles.lots import art, config, task
from pipeline.puzzles.lots.check import identity, judge
from pipeline.puzzles.lots.check.verdict import LotVerdict
from pipeline.puzzles.lots.generate.outline import draft_of
from pipeline.puzzles.lots.model import TAGS
from pipeline.puzzles.lots.read import (
    fields,
    objects,
    synonyms,
    text_boards,
    text_grids,
    text_vehicles,
)
from pipeline.puzzles.lots.read.board_text import looks_like_board
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.record import STANDARD_BANDS, LotRecord, LotTier
from pipeline.puzzles.lots.referee import breadth_first
from pipeline.puzzles.lots.sweep.census import LotCensus


def _stats(levels: Sequence[Counted]) -> Figures:
    from pipeline.puzzles.lots.stats import figures  # Imported late, as NumPy loads slowly.

    return figures(levels)


def _shrink_for_stats(lot: Counted) -> Counted:
    from pipeline.puzzles.lots.stats import shrink

    return shrink(lot)


def _draft_for_twins(entry: LotEntry, verdict: LotVerdict) -> Draft:
    """A pack's lot is compared by its stored solution, and any other by the solver's."""
    is_stored = "id" in entry.claims and "solution" in entry.claims
    solution = entry.claims.solution if is_stored else verdict.solution or ()
    return draft_of(entry.level, entry.all_turned(list(solution)))


def _new_index() -> LevelIndex:
    from pipeline.puzzles.lots.generate.likeness import LotIndex  # NumPy too loads slowly.

    return LotIndex()


def _vary(entry: LotEntry, wishes: Wishes) -> Variations:
    from pipeline.puzzles.lots.vary.choosing import vary  # Numba too loads slowly.

    return vary(entry, wishes)


def _lines(lots: Iterable[LotRecord]) -> str:
    if text := "".join(par_line(lot.par, lot.board, lot.width, lot.states) for lot in lots):
        return text
    raise InputError("the lines format holds only lots, and none was selected", "select some")


PUZZLE = Puzzle[LotRecord, LotEntry, LotVerdict](
    kind="lots",
    plural="lots",
    id_prefix="lot-",
    record=LotRecord,
    tier=LotTier,
    standard_bands=STANDARD_BANDS,
    tags=TAGS,
    making=Making(
        configure=config.read_lots, shrink_tier=config.shrink_tier, census=LotCensus, vary=_vary
    ),
    reading=Reading(
        level_fields=("board", "width", "height"),
        read_published=fields.read_published,
        read_fields=fields.read,
        fields_of=fields.of_entry,
        readers=(text_boards.READER, *text_grids.READERS, *text_vehicles.READERS),
        headings=synonyms.LOT_KEYS,
        find_level=objects.find_level,
        setting_fields=fields.SETTING_FIELDS,
        spells_level=looks_like_board,
    ),
    judging=Judging(
        judge=judge.judge,
        warm_up=breadth_first.warm_up,
        judge_all=judge.judge_all,
        takes_attempts=True,
        space_of=identity.space_of,
        twins=Twins(draft_of=_draft_for_twins, new_index=_new_index),
    ),
    output=Output(
        writers={"lines": _lines},
        task_of=task.task_of,
        draw_record=art.of_record,
        draw_entry=art.of_entry,
        stats=_stats,
        shrink_for_stats=_shrink_for_stats,
    ),
)
