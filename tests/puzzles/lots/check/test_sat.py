"""The SAT solver, and its bounds at a limit."""

import os
import random
import signal
import subprocess
import sys

import psutil
import pytest
from auditing import judged
from helpers import (
    COMMAND,
    DATA,
    PAR_2,
    PAR_15,
    PAR_51,
    UNSOLVABLE,
    needs_data,
    rows_of,
    wait_until,
    write,
)

import pipeline
from pipeline.contract.verdict import SolverOptions
from pipeline.core.errors import BuildError, Where
from pipeline.puzzles.lots.check.bounds import Bounds
from pipeline.puzzles.lots.check.judge import judge
from pipeline.puzzles.lots.check.sat import par_bounds as search
from pipeline.puzzles.lots.model import LABELS, Move
from pipeline.puzzles.lots.read.entry import lot_entry
from pipeline.puzzles.lots.referee.game import Game
from pipeline.puzzles.lots.sweep import solver

WALLED_IN = "ooooxoo ooooBoo AAooBoo ooooxoo oooDDoo EEooooo oFFoooo".replace(" ", "")
"""Unsolvable, for a reason that does not show in the red car's row."""


def random_entry(rng, width, height):
    rows = [["o"] * width for _ in range(height)]
    red_row, red_length = rng.randrange(height), rng.choice([2, 2, min(3, width)])
    rows[red_row][:red_length] = "A" * red_length
    for _ in range(rng.randrange(3)):
        if (row := rng.randrange(height)) != red_row:
            rows[row][rng.randrange(width)] = "x"
    labels = list(LABELS[1 : 2 + width * height // 4])
    for _ in range(200):
        row, col, flat = rng.randrange(height), rng.randrange(width), rng.random() < 0.5
        steps = range(rng.choice([2, 2, 2, 3, 4]))
        cells = [(row, col + step) if flat else (row + step, col) for step in steps]
        fits = all(r < height and c < width and rows[r][c] == "o" for r, c in cells)
        if labels and fits and not (flat and row == red_row):
            label = labels.pop()
            for r, c in cells:
                rows[r][c] = label
    return lot_entry(Where("random"), rows, "A")


def solves(board, moves):
    game = Game(rows_of(board), "A")
    for move in moves:
        game.slide(*Move.parse(move))
    return game.solved


def test_it_agrees_with_the_sweep_on_random_lots(monkeypatch):
    monkeypatch.setattr(search, "MOST_ROUNDS", 30)
    rng, pars, lengths, unsolvable = random.Random(14), [], set(), 0
    while len(pars) < 80:
        entry = random_entry(rng, rng.randint(4, 8), rng.randint(3, 6))
        if farthest := solver.farthest(entry.level, 4_000_000):
            lot = farthest.lot.labelled()  # A random position is seldom far from the exit.
            entry = lot_entry(entry.where, rows_of(lot.board, lot.width), "A")
            assert judge(entry, SolverOptions("sat")).par == farthest.par, lot
            pars.append(farthest.par)
            lengths |= {vehicle.length for vehicle in lot.vehicles}
        elif (unsolvable := unsolvable + 1) <= 10:
            verdict = judge(entry, SolverOptions("sat", 500))
            assert (verdict.status, verdict.solution) == ("too_large", None)
    assert (lengths, max(pars) >= 12, unsolvable >= 10) == ({2, 3, 4}, True, True)


@needs_data
def test_it_agrees_with_a_sample_of_the_database():
    lines = (DATA / "lots" / "database-1000.txt").read_text().splitlines()
    sample = random.Random(14).sample(lines, 4)
    found = judged(text="\n".join(sample), solver="sat")
    assert [(each["status"], each["solver"], each["par"]) for each in found] == [
        ("ok", "sat", int(line.split()[0])) for line in sample
    ]


@pytest.mark.parametrize(
    ("board", "status", "par"),
    [
        ("ooooooooooooooooAAoooooooooooooooooo", "ok", 0),
        ("ooooooooooooBBAAoooooooooooooooooooo", "ok", 1),
        ("ooooooooooooxAAooooooooooooooooooooo", "ok", 1),
        ("ooooooooooooAAoxoooooooooooooooooooo", "unsolvable", None),
        (UNSOLVABLE, "unsolvable", None),
    ],
)
def test_what_shares_the_red_row(board, status, par):
    found = pipeline.solve(board, solver="sat")
    assert (found["status"], found.get("par")) == (status, par)


def test_it_ends_on_an_unsolvable_lot_without_calling_it_so():
    found = pipeline.solve(WALLED_IN, solver="sat")
    assert (found["status"], found["par_at_least"]) == ("too_large", search.MOST_ROUNDS + 1)
    assert "use --solver referee" in found["message"]


def test_a_solution_that_the_referee_rejects_is_never_reported(monkeypatch):
    for moves in ([Move("A", 4)], [Move("B", -1)]):
        monkeypatch.setattr(search, "bound_par", lambda *_, moves=moves: Bounds(1, moves))
        with pytest.raises(BuildError, match="the referee rejects"):
            pipeline.solve(PAR_2, solver="sat")


@pytest.mark.parametrize("limit", [1, 5, 20, 60, 200, 600])
def test_bounds_hold_par_at_any_limit_and_repeat(limit):
    entry = lot_entry(Where(""), rows_of(PAR_15), "A")
    bounds = search.bound_par(entry.level, limit)
    assert bounds.allow(15)
    assert bounds == search.bound_par(entry.level, limit)


def test_a_claim_is_refuted_by_bounds_and_never_confirmed():
    def audit(claim):
        return judged(text=claim + PAR_51, solver="sat", limit=1500)[0]

    found = audit("")
    least, most = found["par_at_least"], found["par_at_most"]
    assert ("par" in found, least < 51 <= most) == (False, True)
    assert f"par is from {least} to {most}" in found["message"]
    assert (len(found["solution"]), solves(PAR_51, found["solution"])) == (most, True)
    statuses = [audit(f"{claim} ")["status"] for claim in (least - 1, least, most, most + 1)]
    assert statuses == ["wrong_par", "too_large", "too_large", "wrong_par"]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads which libraries are loaded")
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_ctrl_c_ends_a_search(tmp_path, workers):
    """The file would take hours, so an end within the test's patience is Ctrl-C's doing."""
    path = write(tmp_path / "hard.txt", f"{PAR_51}\n" * 1000)
    options = "--solver", "sat", "--limit", str(10**9), "--workers", str(workers)
    command = subprocess.Popen(
        [*COMMAND, "solve", path, *options],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    parent = psutil.Process(command.pid)

    def is_searching(process):
        loaded = any("pysolvers" in each.path for each in process.memory_maps())
        return loaded and process.cpu_times().user > 2

    try:
        wait_until(lambda: any(map(is_searching, [parent, *parent.children()])))
        children = parent.children()
        os.killpg(command.pid, signal.SIGINT)
        _, errors = command.communicate(timeout=60)
    finally:
        command.kill()
    assert (command.returncode, "Traceback" in errors) == (130, False)
    assert not any(each.status() != "zombie" for each in psutil.wait_procs(children, 5)[1])
