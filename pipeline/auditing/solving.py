"""`solve`: levels from a board or a file, and their answers in words."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pipeline.auditing.attempt import judge_attempt
from pipeline.auditing.report import one_line
from pipeline.auditing.run import entries_of, verdicts
from pipeline.auditing.verdict import Method, Verdict
from pipeline.errors import InputError
from pipeline.formats.entries import (
    NO_CLAIMS,
    Broken,
    Entry,
    LotEntry,
    ReadOptions,
    Where,
    guarded,
    lot_entry,
)
from pipeline.formats.text import STDIN, looks_like_board
from pipeline.lots.grid import split_board


def entries_named(text: str, options: ReadOptions) -> Iterator[Entry]:
    """The levels of a file, or the one lot that `text` spells out."""
    has_suffix = re.search(r"\.(txt|csv|tsv|jsonl?|parquet)$", text, re.IGNORECASE)
    is_board = looks_like_board(text.replace("\n", "")) or re.fullmatch(r"\S*(AA|XX|oo)\S*", text)
    if text == STDIN or os.path.lexists(text) or has_suffix or not is_board:
        return entries_of([text], options)
    return iter([guarded(Where("board"), _read_board, text, options)])


def _read_board(where: Where, text: str, options: ReadOptions) -> Entry:
    return lot_entry(where, split_board(text, *options.size or ()), options.red)


def solve_levels(
    text: str, options: ReadOptions, method: Method, moves: str | None, workers: int | None
) -> Iterator[Verdict]:
    """Whatever the file claims is ignored: checking that is the audit's job."""
    entries = (
        each if isinstance(each, Broken) else each._replace(claims=NO_CLAIMS)
        for each in entries_named(text, options)
    )
    if moves is None:
        return verdicts(entries, replace(method, explain=True), False, workers)
    first = list(islice(entries, 2))
    if len(first) == 1 and isinstance(first[0], Broken):
        return verdicts(first, method, False, 1)
    if len(first) > 1 or not isinstance(first[0], LotEntry):
        raise InputError(
            f"{text}: --moves checks an attempt at one lot; give just that lot's board"
        )
    return iter([judge_attempt(first[0], moves, method)])


def tell(verdict: Verdict) -> str:
    facts, text = verdict.facts, one_line(verdict, verdict.faults)
    if verdict.where == Where("board"):
        text = text.removeprefix("board: ")
    if "moves" in facts or not facts.get("solution"):
        return text
    if verdict.kind == "lots":
        return text + " ".join(facts["solution"]) + "\n"
    steps = [
        f"{number:3}. {hint['text']}\n" for number, hint in enumerate(facts.get("hints", []), 1)
    ]
    tiles, width = [f"{tile + 1:3}" for tile in facts["solution"]], facts["width"]
    rows = [" ".join(tiles[start : start + width]) + "\n" for start in range(0, len(tiles), width)]
    return "".join([text, *steps, "Solved, with the tiles numbered in the file's order:\n", *rows])
