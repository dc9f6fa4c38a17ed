"""Other games' files, read by their shape."""

import json
import re

import pytest
from auditing import judged
from helpers import LEVELS, ONLY_LOTS, PAR_2, ROOT, build, levels, rows_of, run, write
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import HABITS

from pipeline.config import load_config
from pipeline.contract.entry import ReadOptions
from pipeline.core.values import Size
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.read.turning import turned_rows
from pipeline.puzzles.lots.referee.game import Game
from pipeline.sources import read_source

LAYOUTS = ROOT / "tests" / "layouts"
PAR_5 = "EHoFooEHoFooAACFooGoCDDoGoooooBBIIoo"
PACK = [5, 7, 13]
NAMED = {
    "bare-vehicle-list.json": [5],
    "cars-position.json": [5],
    "board-array.json": [5],
    "other-board-key.json": PACK,
    "blocks-wh.json": PACK,
    "exit-top.json": [5],
    "numeric-matrix.csv": [5],
    "framed-grid.txt": [5],
    "colon-par.txt": PACK,
}
UNNAMED = {
    "setups.xml": PACK,
    "headerless-vehicles.csv": [5],
    "size-count-vehicles.txt": [5],
    "five-numbers.txt": [5],
    "nine-vehicles.txt": [5],
    "exit-then-vehicles.txt": [5],
    "board-states.txt": PACK,
    "number-board-states-par.txt": PACK,
}
CARS = [
    {"id": label, "x": col, "y": row, "length": length, "orientation": "vh"[flat]}
    for row, col, length, flat, label in parse_board(PAR_5).vehicles
]


def audited(value, **options):
    text = value if isinstance(value, str) else json.dumps(value, indent=1)
    return judged(text=text, **options)


def pars(value, **options):
    found = audited(value, **options)
    assert {each["status"] for each in found} == {"ok"}, found
    return [each["par"] for each in found]


def suggested(text):
    (refusal,) = audited(text)
    assert refusal["status"] != "ok"
    return {"columns": re.search(r"try --columns (\S+)", refusal["message"])[1]}


def cars(**fields):
    """The lot of par 5, with other keys."""
    return [{key: make(car) for key, make in fields.items()} for car in CARS]


def own(key, plus=0):
    return lambda car: car[key] + plus if plus else car[key]


def lies(flat, upright):
    return lambda car: flat if car["orientation"] == "h" else upright


def cells(car):
    return [car["y"] * 6 + car["x"] + lies(1, 6)(car) * at for at in range(car["length"])]


@pytest.mark.parametrize("name", NAMED)
def test_a_file_that_names_its_fields_needs_no_option(name):
    found = judged(LAYOUTS / name)
    assert [each.get("par") for each in found] == NAMED[name], found
    statuses = ["wrong_par", "ok", "ok"] if name == "colon-par.txt" else ["ok"] * len(found)
    assert [each["status"] for each in found] == statuses


@pytest.mark.parametrize("name", UNNAMED)
def test_any_other_gets_one_refusal_whose_option_works(name):
    text = (LAYOUTS / name).read_text()
    assert pars(text, **suggested(text)) == UNNAMED[name]


@pytest.mark.parametrize("name", [*list(UNNAMED)[1:], "numeric-matrix.csv", "framed-grid.txt"])
def test_however_it_was_saved(name):
    text = (LAYOUTS / name).read_text()
    options = suggested(text) if name in UNNAMED else {}
    for habit, change in HABITS.items():
        assert pars(change(text), **options) == (NAMED | UNNAMED)[name], habit


def test_tiles_after_their_size():
    (verdict,) = judged(LAYOUTS / "size-then-tiles.txt")
    assert (verdict["status"], verdict["width"], verdict["solutions"]) == ("ok", 3, 1)


def test_claims_under_a_files_own_keys_are_named_or_checked():
    text = (LAYOUTS / "blocks-wh.json").read_text().replace('"c": 7', '"c": 8')
    assert "c" in audited(text)[1]["unchecked"]
    found = audited(text, columns="par=c,vehicles=b")
    assert [each["status"] for each in found] == ["ok", "wrong_par", "ok"]
    assert pars(f"title,cells,best\nOne,{PAR_5},9", columns="board=cells,name=best") == [5]


PLACE = {"x": own("x"), "y": own("y")}
BODY = {"length": own("length"), "orientation": own("orientation")}
NUMBERS = [[".ABCDEFGHI".find(cell.replace("o", ".")) for cell in row] for row in rows_of(PAR_5)]


@pytest.mark.parametrize(
    "level",
    [
        {"cars": cars(row=own("y", 1), col=own("x", 1), size=own("length"), dir=lies("H", "V"))},
        {"pieces": cars(**PLACE, len=own("length"), isHorizontal=lies(True, False))},
        {"pieces": cars(**PLACE, len=own("length"), vertical=lies(0, 1))},
        {"blocks": cars(**PLACE, len=own("length"), direction=lies(0, 1))},
        {"vehicles": cars(**PLACE, **BODY, isTarget=lambda car: car["id"] == "A")[::-1]},
        {"vehicles": cars(**PLACE, **BODY, color=lambda car: "red" * (car["id"] == "A") or "tan")},
        {"vehicles": cars(id=own("id"), pos=lambda car: {"x": car["x"], "y": car["y"]}, **BODY)},
        {"vehicles": cars(id=own("id"), position=lambda car: [car["y"], car["x"]], **BODY)},
        {"vehicles": cars(grid_index=lambda car: cells(car)[0], **BODY)},
        {"vehicles": cars(id=own("id"), cells=cells)},
        {"vehicles": cars(id=own("id"), cells=lambda car: [divmod(x, 6) for x in cells(car)])},
        {"vehicles": {car["id"]: {key: car[key] for key in list(car)[1:]} for car in CARS}},
        {"redCar": CARS[0], "cars": CARS[1:4], "trucks": CARS[4:]},
        {"start": {"size": 6, "anything": CARS}},
        {"grid": {"width": 6, "height": 6}, "exit": {"x": 5, "y": 2}, "vehicles": CARS},
        {"gridSize": 6, "exitRow": 2, "target": "A", "vehicles": CARS},
        {"grid": NUMBERS},
        {"tiles": NUMBERS},
        {"cells": [cell for row in NUMBERS for cell in row]},
        {"rows": rows_of(PAR_5.replace("o", "."))},
        {"map": ["#" * 8, *(f"#{row}{'#.'['A' in row]}" for row in rows_of(PAR_5)), "#" * 8]},
        {"data": PAR_5},
    ],
)
def test_other_keys_orders_and_nesting(level):
    for true, claim in ((True, 5), (False, 6)):
        one, aside = level | {"minMoves": claim}, level | {"meta": {"par": claim}}
        for value in (one, [aside], {"packs": [{"levels": [one]}]}, {"easy": {"one": aside}}):
            for text in (json.dumps(value), json.dumps(value, indent=1)):
                (verdict,) = audited(text)
                assert (verdict.get("par"), verdict["status"] == "ok") == (5, true), verdict


def test_xml_and_tables_and_json_lines():
    tags = "".join(
        "<car " + " ".join(f'{key}="{value}"' for key, value in car.items()) + "/>" for car in CARS
    )
    nested = "".join(
        "<car>" + "".join(f"<{key}>{value}</{key}>" for key, value in car.items()) + "</car>"
        for car in CARS
    )
    text = f'<pack>\n<level par="5">{tags}</level>\n<level><par>4</par><cars>{nested}</cars>'
    found = audited(text + "</level></pack>")
    assert [(x["line"], x["status"]) for x in found] == [(2, "ok"), (3, "wrong_par")]
    rows = [";".join(map(str, car.values())) for car in CARS]
    assert pars("\n".join(["Vehicle;X;Y;Len;Dir", *rows])) == [5]
    long = ["level;par;id;x;y;len;dir", *(f"1;5;{x}" for x in rows), f"2;3;{rows[0]}"]
    assert [each["status"] for each in audited("\n".join(long))] == ["ok", "wrong_par"]
    assert pars("\n".join(map(json.dumps, CARS))) == [5]
    assert pars(f"{json.dumps(CARS)}\n{json.dumps(CARS[:1])}") == [5, 1]


@pytest.mark.parametrize("entity", ['"AA"', 'SYSTEM "board.txt"'])
def test_xml_expands_no_entity_and_opens_nothing(tmp_path, monkeypatch, entity):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "board.txt", "AA")
    board = f"<level><board>{PAR_2.replace('AA', '&red;')}</board></level>"
    write(tmp_path / "own.dtd", '<!ENTITY red "AA">')
    for doctype in (f"[<!ENTITY red {entity}>]", 'SYSTEM "own.dtd"'):
        (verdict,) = audited(f"<!DOCTYPE level {doctype}>{board}")
        assert "entity 'red'" in verdict["message"]


def test_unknown_keys_get_the_option_that_maps_them():
    text = json.dumps(cars(n=own("id"), a=own("x"), b=own("y"), s=own("length"), q=lies("h", "v")))
    assert pars(text, **suggested(text)) == [5]
    text = json.dumps({"cars": [list(car.values()) for car in CARS]})
    assert pars(text, **suggested(text)) == [5]


@pytest.mark.parametrize(
    "text",
    [
        '{"levels": [{"foo": 1, "bar": [2, 3]}]}',
        "<a><b>1</b></a>",
        "(define (problem p1)\n(:objects red blue)\n(:init (at red 0 2)))",
        "".join(f"{PAR_5} one two three {n}\n" for n in range(50)),
    ],
)
def test_a_layout_that_we_do_not_know_gets_one_message(text):
    (verdict,) = audited(text)
    assert ("kind" in verdict, "convert each level" in verdict["message"]) == (False, True)


def test_a_broken_level_among_sound_ones_is_reported():
    for broken in ({"cars": 7}, {"cars": []}, {"cars": [CARS[0], CARS[0] | {"id": "B"}]}):
        for pack in ([{"cars": CARS}, broken], {"a": {"cars": CARS}, "b": broken}):
            assert [each["status"] for each in audited(pack)] == ["ok", "invalid"]


def test_two_readings_with_different_answers_are_both_named():
    places = [("A", 1, 2, 2, "h"), ("B", 4, 1, 2, "v"), ("C", 3, 4, 2, "h")]
    lot = [dict(zip(CARS[0], place, strict=True)) for place in places]
    (verdict,) = audited(lot)
    assert verdict["status"] == "ambiguous"
    assert "--origin 1 or --origin 0" in verdict["message"]
    assert (pars(lot, origin=1), pars(lot, origin=0)) == ([3], [2])
    assert pars([{"cars": lot}, {"cars": CARS}]) == [2, 5]  # The pack shows how it counts.


def test_a_sparse_lot_is_no_evidence_of_a_larger_board():
    lot = [CARS[0] | {"y": 3}, CARS[1] | {"x": 5, "y": 6, "orientation": "h"}]
    (verdict,) = audited(lot)
    assert (verdict["status"], "--size" in verdict["message"]) == ("invalid", True)
    assert audited(lot, size=Size(7, 7))[0]["solution"] == ["A+5"]
    assert audited(lot, size=Size(9, 9))[0]["solution"] == ["A+7"]
    assert "sticks out" in audited(lot, size=Size(6, 6))[0]["message"]


@settings(max_examples=25)
@given(st.sampled_from(["top", "left", "bottom"]), st.booleans(), st.booleans())
def test_answers_use_the_files_own_labels_and_directions(side, by_option, mirrored):
    board = "ooBBBBooCoooAACoDoooooDoooEEEooooooo"
    rows = turned_rows(rows_of(board)[:: -1 if mirrored else 1], side, back=True)
    text = "\n".join(map("".join, rows))
    (verdict,) = audited(text, exit=side) if by_option else audited({"board": rows, "exit": side})
    assert verdict["par"] == pars(board)[0]
    game = Game(rows, "nobody")
    for move in verdict["solution"]:
        game.slide(move[0], int(move[1:]))
    assert "A" in [row[-1] for row in turned_rows(game.rows, side)]
    attempt = {"board": rows, "exit": side, "moves": verdict["solution"]}
    assert audited(attempt)[0]["solved"]


def test_any_label_may_be_red_and_a_bus_is_four_cells():
    lot = [CARS[0] | {"id": "#"}, {"id": "o", "x": 3, "y": 0, "length": 4, "orientation": "v"}]
    lot = {"size": 7, "cars": lot}
    for solver in ("referee", "sweep"):
        assert audited(lot, solver=solver)[0]["solution"] == ["o+3", "#+5"]
    assert audited(lot | {"moves": "o+3 #+5"})[0]["solved"]


def test_an_exit_beside_the_grid():
    left, top = "4 4\n1\n.A..\nK.APP\n....\n....", "4 4\n1\n K\nAA..\n....\n.P..\n.P.."
    assert audited(left)[0]["solution"][-1] == audited(top)[0]["solution"][-1] == "P-2"


def test_show_draws_the_lot_as_the_file_has_it():
    text = run("show", LAYOUTS / "exit-top.json", "--solution").stdout
    assert text.splitlines()[1].index("↑") == text.splitlines()[7].index("P")
    assert text.split()[-1].startswith("P-")


def test_include_and_exclude_read_them_too(tmp_path):
    config = write(tmp_path / "c.toml", ONLY_LOTS + "lots.tiers.own = {count = 1, min_par = 2}")
    options = "--columns", "row,col,length,upright"
    own = LAYOUTS / "nine-vehicles.txt"
    assert build(tmp_path, "--include", own, *options, config=config).exit_code == 0
    assert [lot["id"] for lot in levels(tmp_path / "out")["lots"]] == [parse_board(PAR_5).id]
    assert (
        "keeping out 1"
        in build(tmp_path, "--force", "--exclude", own, *options, config=config).stderr
    )
    bus = write(tmp_path / "bus.txt", "ooBBBBooCoooAACoDoooooDoooEEEooooooo")
    assert build(tmp_path, "--force", "--include", bus, config=config).exit_code == 0
    assert run("audit", tmp_path / "out").exit_code == 0


def test_a_lot_that_counts_its_rows_upwards_is_still_kept_out():
    generator = load_config().generators["lots"]
    upside_down = next(read_source(str(LAYOUTS / "blocks-wh.json"), ReadOptions()))
    index = generator.new_index()
    index.add(generator.draft_like(upside_down))
    assert index.look_alikes(generator.draft_like(next(read_source(PAR_5, ReadOptions())))) == [0]


def test_a_note_that_holds_for_a_whole_pack_is_printed_once():
    pack = [{"par": 5, "cars": CARS}, {"par": 1, "cars": CARS[:1]}]
    assert run("audit", "-", input=json.dumps(pack)).stdout.count("counted from 0") == 1


def last(axis):
    return lambda car: divmod(cells(car)[-1], 6)["yx".index(axis)]


def lines_of(vehicles):
    return "".join(",".join(map(str, car.values())) + "\n" for car in vehicles)


def statuses(value, **options):
    return [each["status"] for each in audited(value, **options)]


HEADER = "id,x,y,length,orientation\n"
COLUMNS = {"columns": "label,col,row,length,direction"}
SHORT, LONG = ([car for car in CARS if car["length"] == length] for length in (2, 3))
MIRRORED = [car | {"x": 5 - last("x")(car)} for car in CARS]
MIRRORED_ROWS = [row[::-1] for row in rows_of(PAR_5)]
UPRIGHT = cars(**PLACE, length=own("length"), vertical=lies(False, True))


@pytest.mark.parametrize(
    "level",
    [
        cars(**PLACE, length=own("length"), direction=lies("right", "down")),
        cars(x1=last("x"), y1=last("y"), x2=own("x"), y2=own("y")),
        cars(carX=own("x"), carY=own("y"), carLength=own("length"), carDir=lies("H", "V")),
        cars(pos=lambda car: f"{car['x']},{car['y']}", **BODY),
        cars(cells=lambda car: cells(car)[::-1]),
        [{key: value for key, value in car.items() if value} for car in UPRIGHT],
        {"cars": SHORT, "buses": LONG},
        {"cars": SHORT, "lorry": LONG[0]},
        {"red": CARS[0], "others": CARS[1:]},
        {"player": CARS[0], "obstacles": CARS[1:]},
        {"start": PAR_5, "goal": PAR_2},
        {"id": "3f2a9c1e-77b4-4d2e-9a1f-0c5e8b6d4a21", "setup": CARS},
        {"cars": [{"id": "A", "length": 2}, {"id": "F", "length": 3}], "levels": [{"b": CARS}]},
        {"width": 6, "height": 7, "grid": [cell for row in [*NUMBERS, [0] * 6] for cell in row]},
        "|id|x|y|len|dir|\n|---|---|---|---|---|\n"
        + "".join(f"|{line.replace(',', '|')}|\n" for line in lines_of(CARS).split()),
    ],
)
def test_every_vehicle_is_found_and_placed(level):
    assert pars(level) == [5]


@pytest.mark.parametrize("places", [[3, 9, 21], [3, 16], [[0, 3], [2, 3]]])
def test_cells_that_do_not_lie_in_a_line_are_refused(places):
    red = [12, 13] if isinstance(places[0], int) else [[2, 0], [2, 1]]
    assert statuses({"size": 6, "cars": [{"cells": red}, {"cells": places}]}) == ["invalid"]


@pytest.mark.parametrize(
    "exit",
    [
        {"exitSide": "left"},
        {"exitX": 0, "exitY": 2},
        {"goal": {"x": 0, "y": 2}},
        {"target": {"row": 2, "col": 0}},
        {"exit": {"position": {"x": 0, "y": 2}}},
        {"exits": [{"x": 0, "y": 2}]},
    ],
)
def test_an_exit_on_a_level_or_its_pack(exit):
    assert pars({"cars": MIRRORED} | exit) == pars({"levels": [{"cars": MIRRORED}]} | exit) == [5]


def test_an_exit_in_text():
    box = [f"{'| '['A' in row]}{row}|" for row in MIRRORED_ROWS]
    assert pars("\n".join(["+------+", *box, "+------+"])) == [5]
    assert pars("\n".join(["exit: left", *MIRRORED_ROWS])) == [5]
    assert pars("exit left\n" + lines_of(MIRRORED), **COLUMNS) == [5]
    assert pars("exit," + HEADER + lines_of({"exit": "left"} | car for car in MIRRORED)) == [5]


def test_a_level_overrules_its_pack():
    level = {"cars": CARS, "size": 6, "exitSide": "right"}
    (verdict,) = audited({"width": 9, "height": 9, "exit": "left", "levels": [level]})
    assert verdict["solution"][-1] == "A+4"


def test_walls_are_never_left_out():
    for walls in ({"rocks": [{"x": 5, "y": 2}]}, {"walls": {"wall": {"row": 2, "col": 5}}}):
        for value in ({"cars": CARS} | walls, {"levels": [{"cars": CARS}]} | walls):
            assert statuses(value) == ["unsolvable"]


def test_a_target_that_is_no_label_is_named_as_unchecked():
    assert audited({"cars": CARS, "target": 6})[0]["unchecked"] == ["target"]


def test_a_par_beneath_a_lot_is_not_the_next_ones():
    matrix = "".join(" ".join(map(str, row)) + "\n" for row in NUMBERS)
    second = "0 0 0 0 0 0\n" * 2 + "1 1 0 0 0 0\n" + "0 0 0 0 0 0\n" * 3
    for first, other, options in (
        (matrix, second, {}),
        (lines_of(CARS), lines_of(CARS[:1]), COLUMNS),
        (HEADER + lines_of(CARS), "Second\n" + HEADER + lines_of(CARS[:1]), {}),
    ):
        assert statuses(f"{first}par 1\n\n{other}", **options) == ["wrong_par", "ok"]


def test_our_own_vehicles_do_not_stand_in_for_a_lost_board():
    assert statuses(json.dumps(LEVELS["lots"][0] | {"board": None})) == ["invalid"]


def test_a_small_matrix_with_an_exit_is_no_set_of_tiles():
    assert pars("0 0 0 0\n0 1 0 0\n2 1 0 0\n2 0 0 0", exit="top") == [1]
