"""One lot to a line: `par board states`, or a bare board."""

from collections.abc import Iterable, Iterator

from pipeline.errors import InputError
from pipeline.formats.entries import Claims, Entry, ReadOptions, Where, guarded, lot_entry
from pipeline.formats.text import Line, is_comment, looks_like_board, quoted, whole_number, words
from pipeline.lots.grid import split_board
from pipeline.puzzle import Row


def recognise(head: list[Line]) -> bool:
    return any(_has_board(line.text) and not is_comment(line.text) for line in head)


def _has_board(text: str) -> bool:
    return any(map(looks_like_board, words(text)))


def read(file: str, lines: Iterable[Line], options: ReadOptions) -> Iterator[Entry]:
    begun = False
    for number, text in lines:
        if is_comment(text) or not (fields := words(text)):
            continue
        # A title may stand above the first level. A line with the shape of a level is never one.
        begun = begun or _has_board(text) or _has_shape_of_level(fields)
        if begun:
            yield guarded(Where(file, number), _read_line, fields, options)


def _has_shape_of_level(fields: list[str]) -> bool:
    if len(fields) == 3 and fields[0].isdigit() and fields[2].isdigit():
        return True
    return len(fields) <= 2 and len(fields[-1]) == 36 and len(set(fields[-1])) > 1


def _read_line(where: Where, fields: list[str], options: ReadOptions) -> Entry:
    at = max(range(len(fields)), key=lambda at: (looks_like_board(fields[at]), len(fields[at])))
    before, board, after = fields[:at], fields[at], fields[at + 1 :]
    numbers = after
    if before and before[-1][0] in "+-0123456789" and (len(before) == 1 or len(after) != 1):
        numbers = [before.pop(), *after]
    if len(numbers) > 2 or len(board) < 9:
        raise InputError(
            f"{quoted(' '.join(fields))} is not `par board states`; "
            "put # before a note, or name the columns in a header"
        )
    par, states = [*map(whole_number, numbers, ("par", "the state count")), None, None][:2]
    rows = split_board(board, options.size[0] if options.size else None)
    return lot_entry(where._replace(name=" ".join(before)), rows, options.red, Claims(par, states))


def write(lots: Iterable[Row]) -> str:
    return "".join(f"{lot['par']:02} {_spelt(lot)} {lot['states']}\n" for lot in lots)


def _spelt(lot: Row) -> str:
    """A line has no width field, so a board that is not square shows where its rows end."""
    square = lot["width"] == lot["height"]
    return ("" if square else "/").join(split_board(lot["board"], lot["width"]))
