"""The census, against published figures and against the referee's own."""

import itertools
import re
import signal
import subprocess
from collections import Counter

import plain_search
import pyarrow.parquet as pq
import pytest
from helpers import COMMAND, DATA, ROOT, needs_data, rows_of, run, wait_until

from pipeline.config import load_config
from pipeline.core.errors import InputError
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.census_facts import all_facts
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import Lot, Vehicle
from pipeline.puzzles.lots.referee import breadth_first as referee
from pipeline.puzzles.lots.sweep.census import LotCensus


def census(folder, *options, name="lots.txt", workers=1):
    places = "-o", folder / name, "--work", folder / "work", "--workers", workers
    result = run("census", *options, *places)
    assert result.exit_code == 0, result.output
    return result


def rows_in(path):
    rows = map(str.split, path.read_text().splitlines())
    return [(int(par), board, int(states)) for par, board, states in rows]


def figures(rows):
    return len(rows), sum(row[0] for row in rows), sum(row[2] for row in rows)


def test_five_by_five_as_published_in_both_formats_and_on_any_workers(tmp_path):
    said = census(tmp_path, "--size", "5x5").stdout.splitlines()
    assert (said[0].split(), said[-1]) == (
        ["par", "1:", "1"],
        f"{tmp_path}/lots.txt: 1,730 minimal lots",
    )
    rows = rows_in(tmp_path / "lots.txt")
    assert figures(rows) == (1730, 11_881, 329_603)
    census(tmp_path, "--size", 5, name="lots.parquet", workers=2)
    table = pq.read_table(tmp_path / "lots.parquet").to_pylist()
    assert [(row["par"], row["board"], row["states"]) for row in table] == rows
    # The exit is central, so a lot and its upside-down image are both listed.
    for name in ("lots.txt", "lots.parquet"):
        audited = run("audit", tmp_path / name, "--workers", 1, "--solver", "sweep").stdout
        assert audited.endswith("1,730 levels: 904 ok, 826 duplicate\n")
        assert audited.count("the mirror image") == 826


def test_six_by_six_with_up_to_six_vehicles_as_published(tmp_path):
    census(tmp_path, "--size", "6x6", "--max-vehicles", 6)
    assert figures(rows_in(tmp_path / "lots.txt")) == (5836, 34_648, 3_702_624)


@needs_data
def test_published_lots_with_walls_are_found_in_their_units():
    from pipeline.puzzles.lots.sweep.minimal_lots import minimal_lots
    from pipeline.puzzles.lots.sweep.roster import fillings_of, lengths_of, roster_of

    rows = rows_in(DATA / "lots" / "database-1000.txt")[::10]
    assert {board.count("x") for _, board, _ in rows} == {0, 1, 2}
    for par, board, states in rows:
        lot = parse_board(board)
        lanes = list(zip(*roster_of(lot), strict=True))[1:]
        fillings = {lane: fillings_of(6).index(lengths_of(code)) for lane, code in lanes}
        found = minimal_lots(lot.size, tuple(lot.walls), fillings, 99)
        assert (lot.labelled().board, par, states) in [(x.board, x.grade, x.effort) for x in found]


def every_lot(width, height, most_vehicles, sites):
    """With a wall on one of these cells, by the rules as the manual gives them."""
    places = [
        Vehicle(row, col, length, flat)
        for row, col, length, flat in itertools.product(
            range(height), range(width), (2, 3), (True, False)
        )
        if (col + length <= width and row != 2 if flat else row + length <= height)
    ]
    reds = [Vehicle(2, col, 2, True) for col in range(width - 1)]
    for count, red in itertools.product(range(most_vehicles), reds):
        for others in itertools.combinations(places, count):
            cells = [cell for each in (red, *others) for cell in each.cells(width)]
            free = sites - set(cells) if len(set(cells)) == len(cells) else ()
            for wall in free:
                in_lane = {(True, wall // width): 1}
                for each in (red, *others):
                    lane = each.horizontal, each.lane
                    in_lane[lane] = in_lane.get(lane, 0) + each.length
                is_filled = any(n >= (width if x[0] else height) for x, n in in_lane.items())
                if not is_filled and not (wall // width == 2 and wall % width > red.col):
                    yield Lot(width, height, (red, *others), frozenset([wall])).labelled()


@pytest.mark.slow
def test_a_census_with_a_wall_is_what_the_referee_finds_by_brute_force(tmp_path):
    def par_of(lot):
        solution = referee.solve(rows_of(lot.board, 4), "A", 10**6)
        return -1 if solution is None else len(solution)

    def cells(lot, flat):
        return sum(1 << c for x in lot.vehicles if x.horizontal == flat for c in x.cells(4))

    spaces, sites = {}, {2, 15}
    for lot in every_lot(4, 5, 4, sites):
        if (par := par_of(lot)) > 0:
            space = plain_search.state_space(rows_of(lot.board, 4), 10**6)
            roster = sorted((each.horizontal, each.lane, each.length) for each in lot.vehicles)
            rank = -par, cells(lot, True), cells(lot, False)
            spaces.setdefault((str(roster), lot.walls, min(space)), []).append(
                (rank, lot, len(space))
            )
    expected = set()
    for (least, *_), lot, states in map(min, spaces.values()):
        fewer = [*map(lot.without, lot.vehicles[1:]), Lot(4, 5, lot.vehicles)]
        if all(par_of(each) < -least for each in fewer):
            expected.add((-least, "/".join(rows_of(lot.board, 4)), states))
    census(tmp_path, "--size", "4x5", "--walls", 1, "--max-vehicles", 4)
    rows = rows_in(tmp_path / "lots.txt")
    assert {row for row in rows if row[1].replace("/", "").index("x") in sites} == expected
    assert len(expected) > 5


@pytest.mark.parametrize(
    ("size", "walls"), [((4, 4), 0), ((4, 5), 1), ((6, 4), 0), ((4, 6), 0), ((5, 5), 0)]
)
def test_what_configs_refuse_is_what_the_census_finds(size, walls):
    whole = LotCensus(Size(*size), walls, 99)
    lots = whole.take(range(whole.units)).drafts
    found = [(lot.grade, len(set(lot.board) - set("ox"))) for lot in lots]
    facts = all_facts()[Board(Size(*size), walls)]
    assert Counter(par for par, _ in found) == +Counter(dict(enumerate(facts.lots_by_par, 1)))
    assert facts.most_vehicles == max(vehicles for _, vehicles in found)
    for par, most in enumerate(facts.most_vehicles_by_par, 1):
        assert most == max((vehicles for own, vehicles in found if own == par), default=0)
    for vehicles, top in enumerate(facts.highest_par_by_vehicles, 1):
        assert top == max((par for par, own in found if own == vehicles), default=0)


@pytest.mark.slow
def test_a_killed_census_resumes_with_the_same_rows(tmp_path):
    options = "--size", "6x6", "--max-vehicles", "4"
    census(tmp_path, *options, name="whole.txt")
    command = [*COMMAND, "census", *options, "-o", "lots.txt", "--workers", "1"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        wait_until(lambda: any(x.stat().st_size > 5000 for x in tmp_path.glob("work/*.journal")))
        process.send_signal(signal.SIGKILL)
    assert not (tmp_path / "lots.txt").exists()
    assert "resumed after" in census(tmp_path, *options).stderr
    assert (tmp_path / "lots.txt").read_text() == (tmp_path / "whole.txt").read_text()


@pytest.mark.slow
def test_a_census_that_would_take_years_says_so_at_once(tmp_path):
    command = [*COMMAND, "census", "--size", "7x7", "-o", "lots.txt", "--workers", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        estimate = next(line for line in process.stderr if "to go" in line)
        process.kill()
    assert "years to go" in estimate or "days to go" in estimate


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--size", "8x8", "-o", "x.txt"], "4 to 7"),
        (["--size", "5x5", "--walls", 3, "-o", "x.txt"], "0 to 2"),
        (["--size", "5x5"], "name the file with -o"),
        (["--size", "5x5", "-o", "no/such/x.txt"], "cannot be written"),
    ],
)
def test_what_cannot_be_done_is_refused_before_the_work(tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(tmp_path)
    result = run("census", *options)
    assert (result.exit_code, words in result.stderr) == (2, True)


def test_the_manual_has_the_same_table():
    text = (ROOT / "docs" / "census.md").read_text()
    for ((width, height), walls, _), facts in all_facts().items():
        top, absent = facts.highest_par, ", ".join(map(str, facts.absent_pars))
        figures = f"{sum(facts.lots_by_par):,} \\| {top} \\| {absent} \\| {facts.most_vehicles}"
        row = f"{width} × {height} \\| {walls} \\| {figures}"
        assert re.search(row if top else f"{width} × {height} with {walls}", text)


def test_a_config_is_refused_only_if_it_needs_a_par_that_does_not_exist():
    def config(**tier):
        return load_config({"lots": {"height": 5, "tiers": {"own": {"count": 60} | tier}}})

    for tier in ({"min_par": 35}, {"min_par": 20, "max_par": 35}):
        with pytest.raises(InputError, match="34, the highest par on a 6 × 5 board"):
            config(**tier)
    assert config(min_par=20, max_par=40, distinct_pars=0)
    assert config(min_par=40, count=0)
