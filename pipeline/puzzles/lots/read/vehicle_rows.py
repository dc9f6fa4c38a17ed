"""Text with a vehicle to a line: under a header, or with the fields that --columns names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, islice
from pathlib import PurePath
from typing import NamedTuple

from pipeline.contract.columns import match_keys
from pipeline.contract.entry import (
    Broken,
    FileConventions,
    LineError,
    Reader,
    ReadOptions,
    entry_or_broken,
)
from pipeline.contract.record import Json, line_of, node_at
from pipeline.contract.text_file import HEAD_LINES, TextFile
from pipeline.core.csv_cells import split_cells
from pipeline.core.errors import InputError, Where
from pipeline.core.text import Line, is_comment, quoted, whole_number, words
from pipeline.core.values import Size
from pipeline.puzzles.lots.read import unnamed
from pipeline.puzzles.lots.read.entry import LotEntry
from pipeline.puzzles.lots.read.exits import EXIT_IN_TEXT, with_exit_in
from pipeline.puzzles.lots.read.spelling import PAR_HEADINGS, PAR_IN_TEXT, is_par, par_in
from pipeline.puzzles.lots.read.vehicle_fields import roles_in
from pipeline.puzzles.lots.read.vehicle_lists import Listing, survey
from pipeline.puzzles.lots.record import LotRecord

_AMSTERDAM = {"car", "orientation", "col", "row", "length"}
"""The University of Amsterdam's columns. Its files count from 1."""

_ABOUT_THE_LOT = {
    "name": ("(level|puzzle|lot|board|challenge)(id|name|no|number)?",),
    "par": PAR_HEADINGS,
    "states": ("states",),
    "exit": ("exit(side)?",),
    "size": ("(board|grid)size",),
}
_COMMENT_AT_END = re.compile(r"\s#\s.*")
_RED_HASH_ROW = re.compile(r"\W*#([\s,;]+(\w|\w\w|horizontal|vertical)){4,}\W*")
_MARKDOWN_RULE = re.compile(r"[|: ]*---[-|: ]*")
_BRACKETS = re.compile(r"[()\[\]]")
_SIZE_IN_NAME = re.compile("([0-9]{1,2})[xX×]([0-9]{1,2})")
_BESIDE_SIZE = re.compile(r"(?<=[0-9])[x×](?=[0-9])|^\s*(board|grid)? ?size\W*", re.IGNORECASE)
_SURE_ROWS = 6
"""With so many, a length in one column and a direction in another are no accident."""


class _Header(NamedTuple):
    line: int
    delimiter: str
    headings: list[str]


@dataclass
class _Block:
    """One lot: the lines above its vehicles (or a par beneath them), and those."""

    above: list[Line] = field(default_factory=list)
    table: list[Json] = field(default_factory=list)

    def takes_beneath(self, line: Line) -> bool:
        is_next = bool(self.table) and line_of(self.table[-1]) == line.number - 1
        claims_par = any(PAR_IN_TEXT.search(each.text) for each in self.above)
        return is_next and is_par(line.text) and not claims_par


def _cells(text: str, delimiter: str) -> list[str]:
    """An empty cell keeps its place. A comment after the last one is dropped."""
    cells = split_cells(_COMMENT_AT_END.sub("", text), delimiter)
    return [" ".join(words(cell)) for cell in cells]


def _has_content(line: Line) -> bool:
    """`#` may label the red car."""
    is_remark = is_comment(line.text) and not _RED_HASH_ROW.fullmatch(line.text)
    return bool(words(line.text)) and not is_remark


def _find_header(head: list[Line], options: ReadOptions) -> _Header | None:
    lines = list(filter(_has_content, head))
    for at, (number, text) in enumerate(lines[:20]):
        for delimiter in ",;\t| ":
            header = _Header(number, delimiter, _cells(text[:1000], delimiter))
            if len(header.headings) < 3 or any(x[:1].isdecimal() for x in header.headings):
                continue
            table = [_row(line, header) for line in lines[at + 1 : at + 13]]
            by_values = len(table) > 2 and next(unnamed.plausible_roles(table), None)
            if by_values or roles_in([dict.fromkeys(header.headings, "h")], options.columns):
                return header
    return None


def _row(line: Line, header: _Header) -> Json:
    cells = _cells(line.text, header.delimiter)
    cells += [""] * (len(header.headings) - len(cells))
    headings = header.headings + [""] * (len(cells) - len(header.headings))
    named = enumerate(zip(headings, cells, strict=True), 1)
    return node_at(line.number, ((x or f"unnamed field {at}", y) for at, (x, y) in named if x or y))


def has_header(head: list[Line], options: ReadOptions) -> bool:
    return not options.columns.order and _find_header(head, options) is not None


def read_table(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    if (header := _find_header(file.head, options)) is None:
        fix = "begin the file with one, such as car,orientation,col,row,length"
        raise InputError("there is no whole header", fix, file.name)
    lines = list(filter(_has_content, file))
    blocks = list(_tables(lines, header))
    labels = {line.number for block in blocks for line in block.above}
    file.use(line.number for line in lines if line.number not in labels)
    names = {heading.lower().replace("column", "col"): heading for heading in header.headings}
    if names.keys() >= _AMSTERDAM:
        options = replace(
            options, conventions=FileConventions(origin=1), red=options.red and options.red.upper()
        )
        for fields in (fields for block in blocks for fields in block.table):
            fields[names["car"]] = fields[names["car"]].upper()
    return _read_blocks(file, blocks, options, header.line)


def _tables(lines: list[Line], header: _Header) -> Iterator[_Block]:
    """Files that were joined end to end repeat their header, perhaps under a title."""
    block = _Block([line for line in lines if line.number < header.line])
    body = [line for line in lines if line.number > header.line]
    headers = {
        at for at, line in enumerate(body) if _cells(line.text, header.delimiter) == header.headings
    }
    above: list[Line] = []
    for at, line in enumerate(body):
        if at in headers:
            yield block
            block, above = _Block(above), []
        elif block.takes_beneath(line):
            block.above.append(line)
        elif at + 1 in headers and not any(_cells(line.text, header.delimiter)[1:]):
            above.append(line)
        elif not _MARKDOWN_RULE.fullmatch(line.text):
            block.table.append(_row(line, header))
    yield block


def is_named_by_option(head: list[Line], options: ReadOptions) -> bool:
    return bool(options.columns.order) and "board" not in options.columns.order


def looks_like_vehicles(head: list[Line], options: ReadOptions) -> bool:
    for block in islice(_blocks(head, options), 3):
        if len(block.table) > 1 and next(unnamed.plausible_roles(block.table), None):
            is_worded = not all(x.isdecimal() for x in block.table[0].values())
            is_sure = is_worded or len(block.table) >= _SURE_ROWS
            return is_sure or bool(unnamed.suggestions(Listing(block.table), options))
    return False


def read_rows(file: TextFile, options: ReadOptions) -> Iterator[LotEntry | Broken]:
    blocks = list(_blocks(list(file), options))
    file.use(line_of(fields) or 0 for block in blocks for fields in block.table)
    return _read_blocks(file, blocks, options, None)


def _blocks(lines: Sequence[Line], options: ReadOptions) -> Iterator[_Block]:
    """A heading begins a new lot. So does a blank line, unless nearly every line has one."""
    content = list(filter(_has_content, lines))
    fields = {line.number: words(_BRACKETS.sub(" ", line.text)) for line in content}
    first = next((number for number, each in fields.items() if len(each) > 3), 0)
    vehicles = {number for number, each in fields.items() if _is_vehicle(each, number > first)}
    after_gap = {line.number + 1 for line in lines if not words(line.text)}
    is_spaced_out = 2 * len(vehicles & after_gap) > len(vehicles)
    block = _Block()
    for line in content:
        if block.takes_beneath(line):
            block.above.append(line)
            continue
        is_gap = line.number in after_gap and not is_spaced_out
        if block.table and (is_gap or line.number not in vehicles):
            yield block
            block = _Block()
        if line.number in vehicles:
            block.table.append(unnamed.numbered(line.number, fields[line.number]))
        else:
            block.above.append(line)
    if block.table:
        yield block


def _is_vehicle(fields: list[str], is_after_first: bool) -> bool:
    """Three numbers above the first vehicle are a size and a count."""
    numbers = sum(each[0].isdecimal() for each in fields)
    is_heading = len(fields) == numbers == 3 and not is_after_first
    return len(fields) >= 3 and numbers > 1 and not is_heading


def _read_blocks(
    file: TextFile, blocks: Iterable[_Block], options: ReadOptions, header_line: int | None
) -> Iterator[LotEntry | Broken]:
    lots = [lot for block in blocks for lot in _split_by_name(block, options)]
    listings = [Listing(block.table) for _, block, _ in lots[:HEAD_LINES]]
    if len(lots) > 1 and options.conventions.origin is None:
        options = survey(listings, options)
    for name, block, claims in lots:
        titles = [line for line in block.above if not _numbers_in(line)]
        names = [x for x in titles if not (is_par(x.text) or EXIT_IN_TEXT.match(x.text))]
        if len(lots) > 1 and names:
            nearest = names.pop()
            name = name or nearest.text.strip()[:80]
        passed = [line for line in names if not PAR_IN_TEXT.search(line.text)]
        for line in passed:
            file.pass_title(line)
        file.use(line.number for line in block.above if line not in passed)
        first = header_line if len(lots) == 1 else None
        where = Where(file.name, first or line_of(next(iter(block.table), None)), name)
        yield entry_or_broken(where, _read_lot, block, claims, options)


def _split_by_name(block: _Block, options: ReadOptions) -> Iterator[tuple[str, _Block, list[Json]]]:
    """One table may hold several lots, with a column that says which, and columns of claims."""
    order, table = options.columns.order, block.table
    if order and all(len(fields) == len(order) for fields in table):
        table = [unnamed.named(fields, order) for fields in table]
    keys = tuple(table[0]) if table else ()
    about = {name: found[0] for name, found in match_keys(keys, _ABOUT_THE_LOT).fields.items()}
    for key in keys:
        name = key if key in order else options.columns.field_of(key)
        if name in ("name", "par", "states", "exit"):
            about[name] = key
    if not about:
        yield "", _Block(block.above, table), []
        return
    above = block.above
    for name, group in groupby(table, key=lambda fields: fields.get(about.get("name", ""), "")):
        rows = list(group)
        claims = [{field: row[key] for field, key in about.items() if row.get(key)} for row in rows]
        own = [{key: row[key] for key in row if key not in about.values()} for row in rows]
        yield name, _Block(above, list(map(node_at, map(line_of, rows), own))), claims
        above = []


def _numbers_in(line: Line) -> list[int]:
    found = words(_BESIDE_SIZE.sub(" ", line.text))
    is_numbers = all(re.fullmatch("[0-9]{1,4}", each) for each in found)
    return list(map(int, found)) if is_numbers else []


def _read_lot(where: Where, block: _Block, claims: list[Json], options: ReadOptions) -> LotEntry:
    if not block.table:
        raise InputError("no vehicle follows the header", "list one on each line")
    listing, notes = _with_heading(block, where)
    exit, size, states = (_the_same(claims, name) for name in ("exit", "size", "states"))
    if size:
        sides = [whole_number(side, "the size") for side in _BESIDE_SIZE.sub(",", size).split(",")]
        listing = listing._replace(size=Size(sides[0], sides[-1]))
    options = with_exit_in((line.text for line in block.above), options)
    entry = unnamed.entry_of(where, listing._replace(exit=exit or listing.exit), options)
    pars = [f"par {whole_number(each['par'], 'par')}" for each in claims if "par" in each]
    par = par_in([*pars, *(line.text for line in block.above)])
    if options.conventions == FileConventions(origin=1):  # Amsterdam's way of counting is no guess.
        entry = replace(entry, notes=tuple(x for x in entry.notes if "from 1" not in x))
    stated = LotRecord.from_claims(
        par=par, states=whole_number(states, "states") if states else None
    )
    return replace(entry, claims=stated, notes=(*notes, *entry.notes))


def _the_same(claims: list[Json], name: str) -> str | None:
    """What each row of a lot repeats, or only one of them gives."""
    values: set[str] = {each[name] for each in claims if name in each}
    if len(values) > 1:
        raise InputError(f"the rows of one lot differ in their {name}", "fix them")
    return next(iter(values), None)


def _with_heading(block: _Block, where: Where) -> tuple[Listing, list[str]]:
    """Numbers above the vehicles are their count, the size or the exit's cell, as they fit."""
    listing, notes, count = Listing(block.table), [], len(block.table)
    if named := _SIZE_IN_NAME.search(PurePath(where.file).name):
        listing = listing._replace(size=Size(int(named[1]), int(named[2])))
    lines = [(line, numbers) for line in block.above if (numbers := _numbers_in(line))]
    if len(lines) == 1 and len(lines[0][1]) == 3:
        ((line, numbers),) = lines
        lines = [(line, numbers[:2]), (line, numbers[2:])]
    counts = [each for each in lines if each[1] == [count]][-1:]
    has_size = False
    for each in lines:
        line, numbers = each
        is_size = len(numbers) == 1 or (len(numbers) == 2 and min(numbers) >= 4)
        if any(each is counted for counted in counts):
            role = "the number of vehicles"
        elif is_size and not has_size:
            role, has_size = "the size", True
            listing = listing._replace(size=Size(numbers[0], numbers[-1]))
        elif len(numbers) == 2 and listing.exit is None:
            role, listing = "the exit's cell", listing._replace(exit=numbers)
        else:
            cause = f"{quoted(line.text.strip())} is not the size, nor the {count} vehicles' count"
            raise LineError(line.number, cause, "fix it, or put # before it")
        notes.append(f"{' '.join(map(str, numbers))} is taken to be {role}")
    return listing, notes


READERS = (
    Reader((), 15, is_named_by_option, read_rows),
    Reader(("amsterdam",), 20, has_header, read_table),
    Reader(("vehicles",), 66, looks_like_vehicles, read_rows),
)
