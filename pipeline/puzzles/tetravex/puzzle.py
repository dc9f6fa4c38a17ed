"""Tetravex, as the rest of levelsmith sees it."""

from pipeline.contract.puzzle import Judging, Making, Output, Puzzle, Reading
from pipeline.puzzles.tetravex import art, config, faces, gnome, stats, task
from pipeline.puzzles.tetravex.check import judge
from pipeline.puzzles.tetravex.check.verdict import SetVerdict
from pipeline.puzzles.tetravex.read import fields, tiles
from pipeline.puzzles.tetravex.read.entry import SetEntry
from pipeline.puzzles.tetravex.record import STANDARD_BANDS, SetRecord, SetTier

PUZZLE = Puzzle[SetRecord, SetEntry, SetVerdict](
    kind="tetravex",
    plural="Tetravex sets",
    id_prefix="tet-",
    record=SetRecord,
    tier=SetTier,
    standard_bands=STANDARD_BANDS,
    making=Making(configure=config.read_tetravex),
    reading=Reading(
        level_fields=("tiles", "width", "height"),
        read_published=fields.read,
        fields_of=fields.of_entry,
        readers=tiles.READERS,
    ),
    judging=Judging(judge=judge.judge, takes_attempts=True),
    output=Output(
        writers={"gnome": gnome.write},
        task_of=task.task_of,
        apply_theme=faces.apply_theme,
        draw_record=art.of_record,
        draw_entry=art.of_entry,
        stats=stats.figures,
    ),
)
