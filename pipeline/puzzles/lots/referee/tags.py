"""A lot's tags, decided from all of its optimal solutions at once."""

from collections.abc import Callable

from .breadth_first import Solver
from .game import Game, Rows


def tags_of(rows: Rows, solver: Solver) -> set[str]:
    """Return the tags that a lot earns. `solver` must already have solved the lot."""
    moves, game, red = solver.optimal_steps, Game(rows, solver.red), solver.red
    bodies = {label: game.cells_of(label) for lane in solver.lanes for label in lane.lengths}
    trucks = {label for label, body in bodies.items() if len(body) > 2 and body[0][0] != body[1][0]}
    red_row, red_col = bodies[red][0]

    def every_solution(does: Callable[[str, int], bool], but_last: bool = False) -> bool:
        """Whether every optimal solution has a slide for which `does` is true."""
        reached = {solver.start}
        for steps in moves[:-1] if but_last else moves:
            reached = {end for start, slide, end in steps if start in reached and not does(*slide)}
        return not reached

    def must_go(vehicle: str, way: int) -> bool:
        return every_solution(lambda label, distance: label == vehicle and distance * way > 0)

    earned = {
        "red_reverses": must_go(red, -1),
        "truck_goes_up": every_solution(lambda label, distance: label in trucks and distance < 0),
        "red_makes_room": every_solution(lambda label, _: label == red, but_last=True),
        "vehicle_returns": any(must_go(x, -1) and must_go(x, 1) for x in bodies if x != red),
        "truck_blocks_exit": not trucks.isdisjoint(rows[red_row][red_col:]),
        "cars_only": all(len(body) == 2 for body in bodies.values()),
    }
    return {tag for tag, is_earned in earned.items() if is_earned}
