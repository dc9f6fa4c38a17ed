"""Proving par on the large Amsterdam boards, against an optimal planner."""

import os
import shlex
import signal
import subprocess
import time
from itertools import permutations
from pathlib import Path
from statistics import median

import click
from measuring import data_option, levelsmith, scratch

import pipeline
from pipeline.contract.entry import ReadOptions
from pipeline.puzzles.lots.check.sat.encoding import exit_offset, offsets_of
from pipeline.puzzles.lots.model import EMPTY, Lot, Vehicle
from pipeline.sources import read_source

PARS = {"Rushhour9x9_4.csv": 27, "Rushhour9x9_6.csv": 18, "Rushhour12x12_7.csv": 25}


@click.command(help=__doc__)
@data_option
@click.option(
    "--peer",
    metavar="COMMAND",
    help="Reads domain.pddl and problem.pddl in its working folder, and writes sas_plan there.",
)
@click.option("--cap", default=60, show_default=True, help="Seconds that the peer has for a board.")
@click.option("--runs", default=3, show_default=True, type=click.IntRange(1))
def main(data: Path, peer: str | None, cap: int, runs: int) -> None:
    for name, par in PARS.items():
        path = (data / "lots" / name).resolve()
        if pipeline.solve(path).get("par") != par:
            raise click.ClickException(f"{name} should have par {par}")
        costs = [levelsmith("solve", path) for _ in range(runs)]
        ours, peak = median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs)
        print(f"{name}: par {par} in {ours:.1f} s and {peak:.0f} MB", flush=True)
        if peer:
            (entry,) = read_source(str(path), ReadOptions())
            if (theirs := time_peer(peer, entry.level, par, cap)) is None:
                print(f"  peer: no answer in {cap} s", flush=True)
            else:
                print(f"  peer: {theirs:.1f} s; ratio {theirs / ours:.1f}", flush=True)


def time_peer(peer: str, lot: Lot, par: int, cap: int) -> float | None:
    with scratch() as folder:
        (folder / "domain.pddl").write_text(domain_of(lot))
        (folder / "problem.pddl").write_text(problem_of(lot))
        start = time.perf_counter()
        # A planner's driver starts other processes, which must end with it.
        with subprocess.Popen(
            shlex.split(peer), cwd=folder, stdout=subprocess.DEVNULL, start_new_session=True
        ) as planner:
            try:
                planner.wait(cap)
            except subprocess.TimeoutExpired:
                return None
            finally:
                if planner.poll() is None:
                    os.killpg(planner.pid, signal.SIGKILL)
        seconds, plan = time.perf_counter() - start, folder / "sas_plan"
        if (
            not plan.exists()
            or sum(line[:1] == "(" for line in plan.read_text().splitlines()) != par
        ):
            raise click.ClickException(f"the peer wrote no plan of {par} moves")
        return seconds


def domain_of(lot: Lot) -> str:
    """One action for each slide, so that a plan's length counts moves."""
    constants = [
        *(f"v{number}" for number in range(len(lot.vehicles))),
        *(f"p{offset}" for offset in range(max(lot.size))),
        *(f"c{cell}" for cell in range(lot.size.cells)),
    ]
    lines = [
        "(define (domain lot) (:requirements :strips)",
        f"(:constants {' '.join(constants)})",
        "(:predicates (at ?vehicle ?offset) (free ?cell))",
    ]
    for number, vehicle in enumerate(lot.vehicles):
        for start, end in permutations(offsets_of(vehicle, lot), 2):
            before, after = cells_at(vehicle, start, lot), cells_at(vehicle, end, lot)
            on_the_way = range(min(start, end), max(start, end) + 1)
            swept = set().union(*(cells_at(vehicle, offset, lot) for offset in on_the_way))
            needs = [f"(at v{number} p{start})"]
            needs += [f"(free c{cell})" for cell in sorted(swept - before)]
            effects = [f"(not (at v{number} p{start}))", f"(at v{number} p{end})"]
            effects += [f"(free c{cell})" for cell in sorted(before - after)]
            effects += [f"(not (free c{cell}))" for cell in sorted(after - before)]
            lines.append(f"(:action slide-{number}-{start}-{end} :parameters ()")
            lines.append(
                f":precondition (and {' '.join(needs)}) :effect (and {' '.join(effects)}))"
            )
    return "\n".join([*lines, ")"])


def problem_of(lot: Lot) -> str:
    facts = [f"(at v{number} p{each.start})" for number, each in enumerate(lot.vehicles)]
    facts += [f"(free c{cell})" for cell, label in enumerate(lot.cells) if label == EMPTY]
    goal = f"(at v0 p{exit_offset(lot)})"
    return f"(define (problem par) (:domain lot) (:init {' '.join(facts)}) (:goal {goal}))"


def cells_at(vehicle: Vehicle, offset: int, lot: Lot) -> set[int]:
    moved = vehicle._replace(col=offset) if vehicle.horizontal else vehicle._replace(row=offset)
    return set(moved.cells(lot.width))


if __name__ == "__main__":
    main()
