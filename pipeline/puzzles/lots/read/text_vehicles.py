"""Text that lists vehicles: one to a line, with or without a header, or a whole lot to a line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from pipeline.contract.columns import Columns, match_keys
from pipeline.contract.entry import (
    Deferred,
    LineError,
    Reader,
    ReadOptions,
)
from pipeline.contract.record import Json
from pipeline.contract.text_file import TextFile
from pipeline.core.csv_cells import separator_of, split_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.json_text import line_of, node_at
from pipeline.core.text import Line, is_comment, quoted, whole_number, words
from pipeline.core.values import Size
from pipeline.puzzles.lots.read.blocks import Block, split_blocks
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.headings import (
    NO_HEADING,
    Heading,
    numbers_in,
    without_claims,
)
from pipeline.puzzles.lots.read.resolve import Stated
from pipeline.puzzles.lots.read.suggestions import (
    FEWEST_FIELDS,
    MOST_FIELDS,
    plausible_roles,
    read_table,
    suggestions,
)
from pipeline.puzzles.lots.read.synonyms import LOT_COLUMNS
from pipeline.puzzles.lots.read.vehicle_table import VehicleTable, numbered, roles_in

_AMSTERDAM = {"car", "orientation", "col", "row", "length"}
_JAM_COLUMNS = Columns(("col", "row", "direction", "length"))
_JAM_VEHICLE = re.compile("[0-9]{1,3} [0-9]{1,3} [hHvV] [0-9]{1,3}")
_RED_HASH_ROW = re.compile(r"\W*#([\s,;]+(\w|\w\w|horizontal|vertical)){4,}\W*")
_NUMBER = re.compile(r"\b[0-9]")
"""A header has no number and no move such as C+2, though it may have `x1`."""
_MARKDOWN_RULE = re.compile(r"[|: ]*---[-|: ]*")
_SIZE_IN_NAME = re.compile("([0-9]{1,2})[xX×]([0-9]{1,2})")
_SURE_ROWS = 6
"""With so many rows, two columns of two values each (length and direction) are no accident."""


class _Header(NamedTuple):
    delimiter: str
    headings: list[str]

    def cells(self, text: str) -> list[str]:
        """An empty cell keeps its column. A comment after the last one is dropped."""
        cells = split_cells(re.sub(r"\s#\s.*", "", text), self.delimiter)
        return [" ".join(words(cell)) for cell in cells]

    def row(self, line: Line) -> Json:
        cells = self.cells(line.text)
        cells += [""] * (len(self.headings) - len(cells))
        headings = self.headings + [""] * (len(cells) - len(self.headings))
        named = enumerate(zip(headings, cells, strict=True), 1)
        return node_at(
            line.number, ((x or f"unnamed field {n}", y) for n, (x, y) in named if x or y)
        )


def _has_content(text: str) -> bool:
    """`#` may label the red car, so a vehicle's line may begin as a comment does."""
    return bool(words(text)) and not (is_comment(text) and not _RED_HASH_ROW.fullmatch(text))


def _fields(text: str) -> list[str]:
    return words(re.sub(r"[()\[\]]", " ", text))


def _count_numbers(fields: Sequence[str]) -> int:
    return sum(field[0].isdecimal() for field in fields)


def vehicles_on_line(text: str) -> list[list[str]]:
    """The fields of each vehicle, if a line holds several, as `0,2,2,h;3,1,2,v` does."""
    for separator in (r"[()\[\]{};|\n]", r"\s+", ","):
        parts = [fields for part in re.split(separator, text) if (fields := words(part))]
        whole = [x for x in parts if len(x) >= FEWEST_FIELDS and _count_numbers(x) > 1]
        if len(whole) > 1 and 2 * len(whole) > len(parts):
            return parts
    return []


class _TableFinder:
    """Finds the lines of each lot. A line that may be a broken vehicle stays in its lot."""

    def __init__(self, lines: Sequence[Line], header: _Header | None, is_jam: bool = False) -> None:
        self._lines, self._header, self._is_jam = lines, header, is_jam
        self._content = [at for at, line in enumerate(lines) if _has_content(line.text)]
        self._index = {at: index for index, at in enumerate(self._content)}
        self._fields = {at: _fields(without_claims(lines[at].text)) for at in self._content}
        long = [at for at in self._content if len(self._fields[at]) >= FEWEST_FIELDS]
        patterns = Counter(map(self._pattern, long))
        self._usual = max(patterns, key=lambda x: (sum(x) > 1, patterns[x]), default=())
        after_gap = [at for at in long if at and not words(lines[at - 1].text)]
        self._is_double_spaced = 2 * len(after_gap) > len(long)

    def _pattern(self, at: int) -> tuple[bool, ...]:
        return tuple(field[0].isdecimal() for field in self._fields[at])

    def __call__(self, at: int) -> tuple[int, VehicleTable] | None:
        if at not in self._index:
            return None
        lines, header, first = self._lines, self._header, self._lines[at]
        if not header and (parts := vehicles_on_line(first.text.rpartition(":")[2])):
            return at + 1, VehicleTable([numbered(first.number, fields) for fields in parts])
        if not (self._is_header(at) if header else self._is_vehicle(at, is_first=True)):
            return None
        own, index = [at], self._index[at] + 1
        while index < len(self._content) and self._goes_on(own[-1], index):
            own.append(self._content[index])
            index += 1
        if header:
            rows = [
                header.row(lines[x]) for x in own[1:] if not _MARKDOWN_RULE.fullmatch(lines[x].text)
            ]
        else:
            rows = [numbered(lines[x].number, _fields(lines[x].text)) for x in own]
        is_stopped = index < len(self._content) and self._fields[self._content[index]] == ["."]
        return (self._content[index] if is_stopped else own[-1]) + 1, VehicleTable(rows)

    def _is_header(self, at: int) -> bool:
        header = self._header
        return bool(header and header.cells(self._lines[at].text) == header.headings)

    def _is_vehicle(self, at: int, is_first: bool) -> bool:
        fields = self._fields[at]
        if self._pattern(at) == self._usual and sum(self._usual) > 1:
            return True
        has_word = any(re.search(r"[^\W\d]{3}", field) for field in fields)
        if is_first:  # Three numbers above the first vehicle are a size and a count.
            return (
                len(fields) >= 3
                and _count_numbers(fields) > 1
                and not has_word
                and (len(fields) > 3 or _count_numbers(fields) < 3)
            )
        return len(fields) >= 3 and (_count_numbers(fields) > 1 or not has_word)

    def _goes_on(self, previous: int, index: int) -> bool:
        """Whether the next line with content belongs to the same lot."""
        at, ahead = self._content[index], self._content[index : index + 5]
        if not self._fields[at] or self._fields[at] == ["."]:  # A par, or the end of a jam.
            return False
        if self._header or self._is_jam:
            # In these layouts a lot ends only at the next one's heading, header or size.
            for each in ahead:
                text = self._lines[each].text
                if self._is_header(each) or (self._is_jam and len(numbers_in(text)) == 1):
                    return False
                if self._is_vehicle(each, is_first=True):
                    break
            return True
        has_gap = any(not words(line.text) for line in self._lines[previous:at])
        if (has_gap and not self._is_double_spaced) or vehicles_on_line(self._lines[at].text):
            return False
        return self._is_vehicle(at, is_first=False)


def _find_header(head: list[Line], options: ReadOptions) -> _Header | None:
    lines = [line for line in head if _has_content(line.text)]
    for at, line in enumerate([] if options.columns.order else lines[:20]):
        separator = separator_of([line.text[:1000]])
        header = _Header(separator, _Header(separator, []).cells(line.text[:1000]))
        if len(header.headings) < 3 or any(map(_NUMBER.search, header.headings)):
            continue
        table = VehicleTable([header.row(each) for each in lines[at + 1 : at + 13]])
        by_values = len(table.rows) > 2 and next(plausible_roles(table), None)
        example = VehicleTable([dict.fromkeys(header.headings, "h")])
        if by_values or roles_in(example, options.columns):
            return header
    return None


def _has_header(head: list[Line], options: ReadOptions) -> bool:
    return _find_header(head, options) is not None


def _is_jams(head: list[Line], options: ReadOptions) -> bool:
    """Princeton's layout: a name, a size, `x y h|v length` for each vehicle, and a full stop."""
    lines = [" ".join(words(line.text)) for line in head]
    has_size = "." in lines or any(re.fullmatch("[0-9]{1,3}", line) for line in lines)
    return has_size and any(map(_JAM_VEHICLE.fullmatch, lines))


def _looks_like_vehicles(head: list[Line], options: ReadOptions) -> bool:
    """Lines of four numbers may be Tetravex tiles too, so numbers alone need more evidence."""
    for _, table in filter(None, map(_TableFinder(head, None), range(len(head)))):
        columns = [{row.get(key) for row in table.rows} for key in table.keys]
        if len(table.rows) > 1 and FEWEST_FIELDS <= len(table.rows[0]) <= MOST_FIELDS:
            is_worded = any(x.isalpha() for x in table.rows[0].values())
            narrow = sum(len(column) <= 2 for column in columns)
            is_sure = len(table.rows) >= _SURE_ROWS and 2 <= narrow <= len(columns) - 2
            return is_worded or is_sure or bool(suggestions(table, Stated(), options))
    return False


def _read_jams(file: TextFile, options: ReadOptions) -> Iterator[Deferred]:
    return _read(file, None, "jams", options)


def _read_under_header(file: TextFile, options: ReadOptions) -> Iterator[Deferred]:
    if (header := _find_header(file.head, options)) is None:
        fix = "begin the file with one, such as car,orientation,col,row,length"
        raise InputError("there is no whole header", fix, file.name)
    headings = {heading.lower().replace("column", "col") for heading in header.headings}
    return _read(file, header, "amsterdam" if headings >= _AMSTERDAM else "", options)


def _read(
    file: TextFile, header: _Header | None, layout: str, options: ReadOptions
) -> Iterator[Deferred]:
    lines = list(file)
    for block in split_blocks(file, lines, _TableFinder(lines, header, layout == "jams")):
        for (where, heading, table), claims in _split_by_name(block, options):
            yield Deferred(where, _read_lot, (table, heading, claims, layout, options))


def _split_by_name(
    block: Block[VehicleTable], options: ReadOptions
) -> Iterator[tuple[Block[VehicleTable], list[Json]]]:
    """One table may hold several lots, with a column that says which, and columns of claims."""
    where, heading, table = block
    with suppress(InputError):  # Reading the lot will report it.
        table = table.named_by(options.columns)
    about = {x: keys[0] for x, keys in match_keys(table.keys, LOT_COLUMNS).fields.items()}
    for key in table.keys:
        name = key if key in options.columns.order else options.columns.field_of(key)
        about |= {name: key} if name in ("name", "par", "states", "exit") else {}
    groups = groupby(table.rows, key=lambda row: row.get(about.get("name", ""), ""))
    for name, rows in [(name, list(rows)) for name, rows in groups] or [("", [])]:
        claims = [{field: row[key] for field, key in about.items() if row.get(key)} for row in rows]
        own = [node_at(line_of(x), {k: x[k] for k in x if k not in about.values()}) for x in rows]
        start = Where(where.file, line_of(rows[0]), name) if name else where
        yield Block(start, heading, VehicleTable(own)), claims
        heading = NO_HEADING


def _read_lot(
    where: Where,
    table: VehicleTable,
    heading: Heading,
    claims: list[Json],
    layout: str,
    options: ReadOptions,
) -> LotEntry:
    if not table.rows:
        raise InputError("no vehicle follows the header", "list one on each line")
    if layout == "jams":
        options = replace(options, columns=_JAM_COLUMNS)
        if not heading.numbers:
            raise InputError("the board's size is missing", "put it on the line after the name")
        *names, (line, numbers) = heading.numbers
        stated = Stated(Size(numbers[0], numbers[-1]), red="A", origin=0)
        where = where._replace(name=where.name or "".join(x.text.strip() for x, _ in names[-1:]))
        where = where._replace(line=line.number - bool(where.name))
    else:
        stated = _stated_by_numbers(heading, len(table.rows), where.file)
    if layout == "amsterdam":  # It counts from 1, its red car is X, and capitals mean nothing.
        options = replace(options, red=options.red and options.red.upper())
        counts_from_zero = any(x == "0" for row in table.rows for x in row.values())
        stated = stated._replace(origin=None if counts_from_zero else 1)
        key = next(key for key in table.keys if key.lower() == "car")
        table = VehicleTable([node_at(line_of(x), x | {key: x[key].upper()}) for x in table.rows])
        stated = stated._replace(red="X" if any(x[key] == "X" for x in table.rows) else None)
    exit, size, states = (_the_same(claims, name) for name in ("exit", "size", "states"))
    if size:
        sides = numbers_in(size) or [whole_number(size, "the size")]
        stated = stated._replace(size=Size(sides[0], sides[-1]))
    pars = [whole_number(each["par"], "par") for each in claims if "par" in each]
    stated = stated._replace(
        exit=heading.exit or exit or stated.exit,
        par=heading.par(*pars),
        states=whole_number(states, "states") if states else None,
        unchecked=heading.unchecked,
    )
    return read_table(where, table, stated, options)


def _the_same(claims: list[Json], name: str) -> str | None:
    """The value that each row of a lot repeats, or that only one of them gives."""
    values: set[str] = {each[name] for each in claims if name in each}
    if len(values) > 1:
        raise InputError(f"the rows of one lot differ in their {name}", "fix them")
    return next(iter(values), None)


def _stated_by_numbers(heading: Heading, vehicles: int, file: str) -> Stated:
    """Numbers above the vehicles are their count, the size or the exit's cell, as they fit."""
    lines, sides, exit, notes = list(heading.numbers), list[int](), None, []
    if len(lines) == 1 and len(lines[0][1]) == 3:
        ((line, numbers),) = lines
        lines = [(line, numbers[:2]), (line, numbers[2:])]
    count = [each for each in lines if each[1] == [vehicles]][-1:]
    for each in lines:
        line, numbers = each
        if count and each is count[0]:
            role = "the number of vehicles"
        elif (numbers == sides[:1] == sides) or (
            not sides and len(numbers) <= 1 + (min(numbers) >= 4)
        ):
            role, sides = "the size", sides + numbers
        elif len(numbers) == 2 and exit is None:
            role, exit = "the exit's cell", numbers
        else:
            cause = (
                f"{quoted(line.text.strip())} is not the size, nor the {vehicles} vehicles' count"
            )
            raise LineError(line.number, cause, "fix it, or put # before it")
        notes.append(f"{' '.join(map(str, numbers))} is taken to be {role}")
    if not sides and (in_name := _SIZE_IN_NAME.search(PurePath(file).name)):
        sides = list(map(int, in_name.groups()))
    return Stated(
        Size(sides[0], sides[-1]) if sides else None, exit, notes=list(dict.fromkeys(notes))
    )


def _read_without_header(file: TextFile, options: ReadOptions) -> Iterator[Deferred]:
    return _read(file, None, "", options)


def _is_named_by_option(head: list[Line], options: ReadOptions) -> bool:
    return bool(options.columns.order) and "board" not in options.columns.order


READERS = (
    Reader((), 15, _is_named_by_option, _read_without_header),
    Reader(("amsterdam",), 20, _has_header, _read_under_header),
    Reader(("jams",), 40, _is_jams, _read_jams),
    Reader(("vehicles",), 67, _looks_like_vehicles, _read_without_header),
)
