"""Levels of a pack as the user names them: by ids, by places, and by files that list those."""

import os
import re
from collections.abc import Iterator, Sequence

from pipeline.core import csv_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.text import check_letters, is_comment, lines_of, quoted, read_text, words
from pipeline.pack.model import Pack
from pipeline.pack.places import is_place
from pipeline.puzzles import all_puzzles, is_whole_id


def read_names(arguments: Sequence[str], pack: Pack) -> Iterator[tuple[str, Where | None]]:
    """Yield each id or place, with its line if it is from a file."""
    prefixes = tuple(puzzle.id_prefix for puzzle in all_puzzles())
    for argument in arguments:
        is_id = argument.lower().startswith(prefixes) and not os.path.lexists(argument)
        if is_id or is_place(argument):
            yield argument, None
        elif names := list(_names_in(argument, pack)):
            yield from names
        else:
            raise InputError("no level is named in it", "name one on each line", argument)


def _names_in(file: str, pack: Pack) -> Iterator[tuple[str, Where | None]]:
    """Read the `id` column of a table, or else the one id or place on each line."""
    text = read_text(file)
    first_line = next(
        (x.text for x in lines_of(text) if words(x.text) and not is_comment(x.text)), ""
    )
    pattern = _any_name(pack)
    if not pattern.search(first_line) and (
        table := csv_cells.rows_by_id(file, text, [], is_whole_id)
    ):
        for where, row in table:
            if isinstance(row, InputError):
                raise row
            yield next(cell for heading, cell in row.items() if heading.lower() == "id"), where
        return
    for number, line in lines_of(text):
        if words(line) and not is_comment(line):
            said = re.split(r"\s#", line)[0]
            names = list(dict.fromkeys(pattern.findall(said)))
            if not (names and all(map(is_whole_id, names))):  # An odd letter may be in a tier.
                check_letters(said, Where(file, number))
            if len(names) != 1:
                cause = f"{quoted(line.strip())} names {' and '.join(names) or 'no level'}"
                fix = "give one id or place on each line, and put # before a note"
                raise InputError(cause, fix, Where(file, number))
            yield names[0], Where(file, number)


def _any_name(pack: Pack) -> re.Pattern[str]:
    """Match what is meant as an id or a place. A tier's name may have spaces in it."""
    prefixes = "|".join(puzzle.id_prefix for puzzle in all_puzzles())
    tiers = sorted((tier for each in pack.sections.values() for tier in each.bands), key=len)
    tier = "|".join([*map(re.escape, reversed(tiers)), r"[^\W\d][\w-]*"])
    kind = "|".join(pack.sections)
    return re.compile(
        rf"(?<![\w-])(?:(?i:{prefixes})\w+|(?:(?:{kind}):)?(?:{tier}):[0-9]{{1,10}}\b)"
    )
