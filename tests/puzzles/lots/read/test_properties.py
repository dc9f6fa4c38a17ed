"""What holds for any lot in any layout."""

import json
import re
from string import ascii_uppercase

from auditing import judged
from helpers import LEVELS, rows_of
from hypothesis import given, settings
from hypothesis import strategies as st

from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import parse_board

LOTS = st.sampled_from([x for x in LEVELS["lots"] if x["par"] < 25 and "x" not in x["board"]])


def rows(lot):
    return rows_of(lot.board)


def listed(lot, template, between="\n", origin=0):
    return between.join(
        template.format(
            label=each.label,
            row=each.row + origin,
            col=each.col + origin,
            length=each.length,
            way="vh"[each.horizontal],
        )
        for each in lot.vehicles
    )


def objects(lot):
    return [
        {"x": each.col, "y": each.row, "length": each.length, "horizontal": each.horizontal}
        for each in lot.vehicles
    ]


def numbers(lot):
    number = {"o": 0} | {each.label: at for at, each in enumerate(lot.vehicles, 1)}
    return "\n".join(" ".join(str(number[cell]) for cell in row) for row in rows(lot))


def framed(lot):
    sides = [
        f"|{row.replace('o', '.')}{' ' if at == 2 else '|'}" for at, row in enumerate(rows(lot))
    ]
    return "\n".join(["+------+", *sides, "+------+"])


COLUMNS = {"columns": "col,row,length,direction"}
HEADER = "label,row,col,length,orientation\n"
TEXT_VEHICLES = {
    "header": (lambda lot: HEADER + listed(lot, "{label},{row},{col},{length},{way}"), {}),
    "from one": (
        lambda lot: HEADER + listed(lot, "{label},{row},{col},{length},{way}", origin=1),
        {"origin": 1},
    ),
    "no header": (lambda lot: listed(lot, "{col} {row} {length} {way}"), COLUMNS),
    "one line": (lambda lot: listed(lot, "{col},{row},{length},{way}", ";"), COLUMNS),
    "jam": (lambda lot: "6\n" + listed(lot, "{col} {row} {way} {length}") + "\n.", {}),
}
TEXT = TEXT_VEHICLES | {
    "board": (lambda lot: lot.board, {}),
    "grid": (lambda lot: "\n".join(rows(lot)), {}),
    "spaced": (lambda lot: "\n".join(map(" ".join, rows(lot))).replace("o", "."), {}),
    "numbers": (numbers, {}),
    "framed": (framed, {}),
}
TREES = {
    "json": (lambda lot: json.dumps({"cars": objects(lot)}), {}),
    "xml": (
        lambda lot: (
            "<lot>"
            + listed(lot, '<car x="{col}" y="{row}" size="{length}" dir="{way}"/>')
            + "</lot>"
        ),
        {},
    ),
}
ALL = TEXT | TREES | {"rows": (lambda lot: json.dumps({"grid": rows(lot)}), {})}


def answer(text, **options):
    (verdict,) = judged(text=text, **options)
    return verdict["status"], verdict.get("par"), verdict.get("solution")


@settings(max_examples=12)
@given(LOTS)
def test_stating_a_default_changes_no_answer(level):
    for name, (write, options) in ALL.items():
        text = write(parse_board(level["board"]))
        plain = answer(text, **options)
        assert plain[:2] == ("ok", level["par"]), name
        for default in ({"exit": "right"}, {"size": Size(6, 6)}):
            assert answer(text, **options, **default) == plain, (name, default)


@settings(max_examples=20)
@given(
    LOTS,
    st.sampled_from(
        ["Level 1 (par {})\nEasy", "opener\npar {}", "Jam 3 ({} moves)", "Quay\n\nmin moves: {}"]
    ),
    st.booleans(),
)
def test_a_heading_means_the_same_above_every_layout(level, heading, is_true):
    above = heading.format(level["par"] + (not is_true))
    meanings = {}
    for name, (write, options) in TEXT.items():
        (verdict,) = judged(text=f"{above}\n{write(parse_board(level['board']))}\n", **options)
        meanings[name] = verdict["status"], verdict["par"], verdict["name"]
    assert len(set(meanings.values())) == 1, meanings
    assert meanings["grid"][:2] == ("ok" if is_true else "wrong_par", level["par"])


def far_end(each):
    reach = each.length - 1
    return each._replace(**{"col" if each.horizontal else "row": each.start + reach})


MISTAKES = [
    lambda each: each._replace(row=each.col, col=each.row),
    lambda each: each._replace(horizontal=not each.horizontal),
    lambda each: each._replace(row=each.row + 1),
    lambda each: each._replace(col=each.col + 1),
    lambda each: each._replace(row=5 - each.row),
    lambda each: each if each.horizontal else far_end(each),
    far_end,
]


@settings(max_examples=150)
@given(LOTS, st.sampled_from(MISTAKES), st.sampled_from(sorted(TEXT_VEHICLES | TREES)))
def test_a_mistaken_list_never_passes_as_another_lot_in_silence(level, mistake, layout):
    lot = parse_board(level["board"])
    write, options = ALL[layout]
    (verdict,) = judged(text=write(lot.with_vehicles(map(mistake, lot.vehicles))), **options)
    if verdict["status"] == "ok" and verdict["par"] != level["par"]:
        assert "taken to be" in verdict["message"]
        assert "7 × 7" not in verdict["message"]


def slips_in(text):
    """Each way to remove or mistype one key, field or cell."""
    for pattern in (r'"\w+": \w+, |, "\w+": \w+', r' \w+="\w+"'):
        for field in re.finditer(pattern, text):
            before, after = text[: field.start()], text[field.end() :]
            yield before + after
            yield before + re.sub(r"[a-z]", r"\g<0>q", field[0], count=1) + after
    # One cell of a grid, or one field of a line, is lost or becomes a stray sign.
    for cell in re.finditer(r"\w", text) if text[0] not in "{<" else ():
        yield text[: cell.start()] + text[cell.end() :]
        yield text[: cell.start()] + "%" + text[cell.end() :]


@settings(max_examples=250)
@given(LOTS, st.sampled_from(sorted(ALL)), st.randoms(use_true_random=False), st.booleans())
def test_no_lettering_and_no_slip_passes_as_another_lot(level, layout, rng, is_lower):
    lot, (write, options) = parse_board(level["board"]), ALL[layout]
    letters = rng.sample(ascii_uppercase.replace("O", ""), len(lot.vehicles))
    labels = (each.lower() if is_lower else each for each in letters)
    text = write(lot.with_vehicles(x._replace(label=next(labels)) for x in lot.vehicles))
    for variant in [text, *rng.sample(slips := list(slips_in(text)), min(4, len(slips)))]:
        for verdict in judged(text=variant, **options):
            assert verdict["status"] != "ok" or verdict["id"] == level["id"], variant


def test_a_row_that_has_lost_its_last_number_is_not_filled_up_with_a_blank():
    text = "0 0 2 0 0 0\n0 0 2 3 3 \n0 1 1 0 4 5\n0 6 7 7 4 5\n0 6 0 0 0 8\n0 6 0 9 9 8\n"
    assert "ok" not in [verdict["status"] for verdict in judged(text=text)]


def test_an_exits_row_that_has_lost_its_last_cell_is_not_filled_up_with_a_blank():
    text = "+------+\n|BBCC.D|\n|.EEE.D|\n|AA.F. \n|.G.FHH|\n|.G....|\n|.G.III|\n+------+\n"
    assert [verdict["status"] for verdict in judged(text=text)] == ["invalid"]
