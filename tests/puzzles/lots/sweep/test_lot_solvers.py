"""The compiled sweep and the referee, against published figures and against each other."""

import itertools

import pytest
from helpers import DATA, PAR_1, PAR_15, PAR_51, PAR_60, UNSOLVABLE, needs_data, rows_of

from pipeline.core.errors import TooLargeError
from pipeline.core.rng import Rng
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.census_facts import all_facts
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.lots.grid import parse_board
from pipeline.puzzles.lots.model import Lot, Vehicle
from pipeline.puzzles.lots.referee import breadth_first as referee
from pipeline.puzzles.lots.referee.breadth_first import GaveUpError
from pipeline.puzzles.lots.referee.game import Game
from pipeline.puzzles.lots.sweep import roster, solver

LIMIT = 1_000_000


def length(solution):
    return None if solution is None else len(solution)


def solves(rows, solution):
    game = Game(rows, "A")
    for move in solution:
        game.slide(*move)
    return game.solved


@pytest.mark.parametrize(
    ("board", "par", "states"),
    [
        (PAR_60, 60, 2332),
        (PAR_51, 51, 4780),
        (PAR_15, 15, 227),
        (PAR_1, 1, 5),
        ("ooooooooooooooooAAoooooooooooooooooo", 0, 5),
        ("ooooooooooooBBAAoooooooooooooooooooo", 1, 6),
        ("ooooooooooooBBCCAAoooooooooooooooooo", 0, 1),
        (UNSOLVABLE, None, 6),
        ("ooooooooooooAAoxoooooooooooooooooooo", None, 2),
        ("BBoJoooHoJCCGHAAKLGDDoKLooIEEoFFIooo", 15, 541_934),
    ],
)
def test_known_boards(board, par, states):
    swept, refereed = (
        solver.explore(parse_board(board), LIMIT),
        referee.solve(rows_of(board), "A", LIMIT),
    )
    assert (length(swept.solution), length(refereed), swept.states) == (par, par, states)
    if par is not None:
        assert solves(rows_of(board), swept.solution)
        assert solves(rows_of(board), refereed)


@needs_data
@pytest.mark.parametrize("name", ["database-1000.txt", "benchmark.txt"])
def test_published_figures(name):
    rows = map(str.split, (DATA / "lots" / name).read_text().splitlines())
    for number, (par, board, states) in enumerate(rows):
        lot = parse_board(board)
        assert len(solver.explore(lot, LIMIT).solution) == int(par)
        assert solver.farthest(lot, LIMIT)[1:] == (int(par), int(states))
        if number % 5 == 0:
            assert len(referee.solve(rows_of(board), "A", LIMIT)) == int(par)


def anything_goes(width, height, rng):
    """Unlike the generator's lots: full lanes, company in the red car's lane, walls anywhere."""
    vehicles = [Vehicle(rng.below(height), rng.below(width - 1), 2, True)]
    taken = set(vehicles[0].cells(width))
    for _ in range(rng.pick([2, 6]) * width * height):
        vehicle = Vehicle(
            rng.below(height), rng.below(width), rng.pick([2, 3, 4]), rng.below(2) > 0
        )
        fits = vehicle.start + vehicle.length <= (width if vehicle.horizontal else height)
        if fits and len(vehicles) < 24 and taken.isdisjoint(vehicle.cells(width)):
            vehicles.append(vehicle)
            taken.update(vehicle.cells(width))
    walls = rng.shuffled(set(range(width * height)) - taken)[: rng.below(3)]
    return Lot(width, height, tuple(vehicles), frozenset(walls)).labelled()


@pytest.mark.parametrize("size", [(4, 4), (5, 5), (6, 6), (7, 5), (5, 7), (7, 7), (8, 8)])
def test_the_solvers_agree_on_random_lots(size):
    rng, outcomes = Rng(f"agree {size}"), set()
    for number in range(120):
        is_tidy = number % 2 and min(size) > 4
        lot = (
            random_lot(Board(Size(*size), number % 3), rng)
            if is_tidy
            else anything_goes(*size, rng)
        )
        rows = rows_of(lot.board, lot.width)
        try:
            swept = solver.explore(lot, 10_000)
        except TooLargeError:
            continue
        assert swept.states == referee.Solver(rows, "A", LIMIT).count_states()
        assert length(swept.solution) == length(referee.solve(rows, "A", LIMIT))
        if best := solver.farthest(lot, LIMIT):
            assert solves(rows, swept.solution)
            far = best.lot.labelled()
            assert len(referee.solve(rows_of(far.board, far.width), "A", LIMIT)) == best.par
            assert best.par >= len(swept.solution)
            assert solver.explore(far, LIMIT).space == swept.space
            assert solver.farthest(far, LIMIT) == best
        outcomes.add(swept.solution is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize(("size", "walls"), [((5, 5), 0), ((6, 6), 0), ((6, 6), 2), ((5, 6), 1)])
def test_a_rosters_hardest_position_is_the_hardest_of_all_its_positions(size, walls):
    rng, checked = Rng(f"rosters {size}"), 0
    for _ in range(40):
        lot = random_lot(Board(Size(*size), walls), rng)
        lot = lot.with_vehicles(lot.vehicles[:6]) if checked % 2 else lot
        lanes, codes = roster.roster_of(lot)
        (par,), parkings = solver.hardest(lanes, [codes], lot.walls, 100_000, 100_000)
        if par < 0:
            continue
        found = lot.with_vehicles(solver.vehicles_of(parkings[0])).labelled()
        assert len(referee.solve(rows_of(found.board, lot.width), "A", LIMIT)) == par
        own = solver.farthest(lot, LIMIT)
        assert own is None or own.par <= par
        checked += 1
    assert checked > 15


def test_the_highest_par_on_five_by_five():
    lanes = roster.lanes_of(5, 5, 2)
    fillings = [roster.code_of(lengths) for lengths in ([], [2], [3], [2, 2])]
    rosters = [(fillings[1], *codes) for codes in itertools.product(fillings, repeat=9)]
    pars, _ = solver.hardest(lanes, rosters, (), 100_000, 100_000)
    assert min(pars) == -1  # None was too large.
    assert max(pars) == all_facts()[Board(Size(5, 5))].highest_par


def test_a_batch_gives_each_lot_its_own_answer():
    boards = [PAR_51, UNSOLVABLE, PAR_60, "AA" + "o" * 79, PAR_1, PAR_15] * 300
    lots = list(map(parse_board, boards))
    alone = [None if at in (0, 3) else solver.explore(lots[at], 4000) for at in range(6)]
    assert solver.explore_all(lots, 4000) == alone * 300
    assert (
        solver.explore_all(lots[2:3] * 700, 4000) == alone[2:3] * 700
    )  # More than one call holds.


def test_a_limit_is_never_mistaken_for_no_solution():
    with pytest.raises(TooLargeError):
        solver.explore(parse_board(PAR_51), 4779)
    with pytest.raises(GaveUpError):
        referee.solve(rows_of(PAR_51), "A", 1000)
    assert solver.explore(parse_board(PAR_51), 4780).states == 4780


def test_an_id_depends_on_the_position_alone_and_never_changes():
    relabelled = PAR_51.translate(str.maketrans("BGM", "MBG"))
    assert parse_board(PAR_51).id == parse_board(relabelled).id == "lot-5259118e9622"
    assert parse_board(PAR_51.replace("EEJFFo", "EEJoFF")).id != "lot-5259118e9622"
