"""The committed catalogue keeps every promise made of it, checked without the generator."""

import json
from collections import Counter, deque
from itertools import combinations

import jsonschema
import pyarrow.parquet as pq
import pytest
from helpers import (
    CATALOGUE,
    CONFIGS,
    DATA,
    LEVELS,
    build,
    manifest,
    needs_data,
    roster_distance,
    rows_of,
    run,
    verdicts,
)
from refereeing import highest_par_in_space, idle_parts

from pipeline.config import load_config
from pipeline.contract.entry import ReadOptions
from pipeline.puzzles.lots.generate.outline import draft_of
from pipeline.sources import read_source

LOTS, SETS = LEVELS["lots"], LEVELS["tetravex"]


@pytest.mark.slow
def test_the_default_build_gives_it_again(tmp_path):
    assert build(tmp_path, config=CONFIGS / "default.toml", workers=2).exit_code == 0
    assert manifest(tmp_path / "out") == manifest(CATALOGUE), "run `make catalogue`, and commit it"


@pytest.mark.parametrize("solver", ["referee", "sweep"])
def test_it_audits(solver):
    result = run("audit", CATALOGUE, "--solver", solver)
    assert (result.exit_code, result.stdout) == (0, f"{CATALOGUE}: 320 levels: 320 ok\n")


def test_lot_tiers():
    pars = {
        name: [x["par"] for x in LOTS if x["tier"] == name] for name in ("easy", "medium", "hard")
    }
    assert pars["easy"] == sorted([*range(6, 11)] * 12)
    assert pars["medium"] == sorted([*range(15, 25)] * 6)
    hard = pars["hard"]
    assert hard == sorted(hard)
    assert (len(hard), hard[0] >= 30, len(set(hard)) >= 10) == (40, True, True)
    assert (hard[-10] > 40, hard[-1] >= 47) == (True, True)
    assert [lot["number"] for lot in LOTS] == [*range(1, 61), *range(1, 61), *range(1, 41)]


def test_no_two_lots_look_alike():
    assert min(roster_distance(a, b) for a, b in combinations(LOTS, 2)) >= 3


def test_the_referee_finds_each_lot_minimal_and_at_its_farthest_position():
    for lot in LOTS:
        assert len(lot["vehicles"]) >= 8
        assert (idle_parts(lot), highest_par_in_space(lot)) == ([], lot["par"]), lot["id"]


def test_those_two_checks_can_fail():
    lot = {"board": "CCoooooooBooAAoBoooooooooooooooooooo", "width": 6, "par": 2}
    assert idle_parts(lot) == ["C"]
    assert highest_par_in_space(lot | {"board": "oooBoooooBooAAoooooooooooooooooooooo"}) == 2


def slides(board, vehicles):
    for vehicle in vehicles:
        label, size = vehicle["label"], vehicle["length"]
        stride = 1 if vehicle["orientation"] == "horizontal" else 6
        for step in (-stride, stride):
            cells, first = list(board), board.index(label)
            while True:
                last = first + (size - 1) * stride
                nose, tail = (last + step, first) if step > 0 else (first + step, last)
                if (
                    not 0 <= nose < 36
                    or cells[nose] != "o"
                    or (stride == 1 and nose // 6 != first // 6)
                ):
                    break
                cells[nose], cells[tail], first = label, "o", first + step
                yield "".join(cells), vehicle, step


def distances(starts, vehicles, banned=lambda vehicle, step, board: False):
    found, queue = dict.fromkeys(starts, 0), deque(starts)
    while queue:
        board = queue.popleft()
        for following, vehicle, step in slides(board, vehicles):
            if following not in found and not banned(vehicle, step, following):
                found[following] = found[board] + 1
                queue.append(following)
    return found


@pytest.mark.parametrize(
    "lot", [lot for lot in LOTS if lot["states"] < 3000][::4], ids=lambda x: x["id"]
)
def test_farthest_state_count_and_tags_by_a_third_solver(lot):
    board, vehicles = lot["board"], lot["vehicles"]
    space = distances([board], vehicles)
    exits = [each for each in space if each[17] == "A"]
    assert (len(space), max(distances(exits, vehicles).values())) == (lot["states"], lot["par"])

    def must(banned):
        without = distances([board], vehicles, banned)
        return all(without.get(each) != lot["par"] for each in exits)

    def goes(vehicle, way):
        return must(lambda each, step, _: each == vehicle and step * way > 0)

    red, *others = vehicles
    trucks = [x for x in others if (x["length"], x["orientation"]) == (3, "vertical")]
    earned = {
        "red_reverses": goes(red, -1),
        "truck_goes_up": must(lambda each, step, _: each in trucks and step < 0),
        "red_makes_room": must(lambda each, _, after: each == red and after[17] != "A"),
        "vehicle_returns": any(goes(each, -1) and goes(each, 1) for each in others),
        "truck_blocks_exit": any(x["label"] in board[12 + red["col"] : 18] for x in trucks),
        "cars_only": all(each["length"] == 2 for each in vehicles),
    }
    assert lot["tags"] == [tag for tag, is_earned in earned.items() if is_earned]


@needs_data
def test_no_lot_shares_a_state_space_with_a_card_of_the_commercial_deck():
    found = verdicts("audit", DATA / "lots" / "jams.txt", CATALOGUE, "--solver", "sweep")
    assert [each for each in found[40:] if each["status"] != "ok"] == []


def test_set_tiers():
    assert Counter(each["tier"] for each in SETS) == {"easy": 60, "medium": 60, "hard": 40}
    sizes = Counter((each["width"], each["height"]) for each in SETS)
    assert sizes.most_common(1)[0][0] == (3, 3)
    assert {(2, 2), (4, 4), (4, 3)} <= sizes.keys()
    for tier in ("easy", "medium", "hard"):
        efforts = [each["effort"] for each in SETS if each["tier"] == tier]
        assert efforts == sorted(efforts)


def test_the_shuffle_gives_nothing_away():
    in_place = [sum(c == t for c, t in enumerate(each["solution"])) for each in SETS]
    assert 0.7 < sum(in_place) / len(SETS) < 1.3  # A fair shuffle leaves one on average.
    assert all(each["solution"] != sorted(each["solution"]) for each in SETS)


def test_the_export_fits_its_schema():
    schema = json.loads((CATALOGUE / "levels.schema.json").read_text())
    jsonschema.validate(LEVELS, schema)
    jsonschema.validate(json.loads(run("export", CATALOGUE, "--theme", "colours").stdout), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(LEVELS | {"lots": [LOTS[0] | {"par": "6"}]}, schema)


@pytest.mark.parametrize("kind", ["lots", "tetravex"])
def test_parquet_has_the_same_rows_in_a_form_that_browsers_read(kind):
    file = pq.ParquetFile(CATALOGUE / f"{kind}.parquet")
    assert file.read().to_pylist() == LEVELS[kind]
    columns = file.metadata.row_group(0).to_dict()["columns"]
    assert {column["compression"] for column in columns} == {"SNAPPY"}
    assert "INT64" not in {column["physical_type"] for column in columns}


@needs_data
def test_every_card_of_the_boxed_game_is_barred_either_way_up():
    barred = load_config().generators["lots"].why_barred
    for entry in read_source(str(DATA / "lots" / "jams.txt"), ReadOptions()):
        draft = draft_of(entry.level, ())
        assert barred(draft)
        assert barred(draft._replace(board="".join(rows_of(draft.board)[::-1])))
