"""A lot's tags, decided from all of its optimal solutions at once."""

from collections.abc import Callable

from .game import Game, Rows, Slide
from .search import Lane, Position, Solver

Step = tuple[Position, Slide, Position]


def optimal_steps(solver: Solver, par: int) -> list[list[Step]]:
    """For each move, every slide that some optimal solution makes then. The solver has solved."""
    depths: dict[Position, int] = {}
    for position, before in solver.came_from.items():
        depths[position] = depths.get(before, -1) + 1

    def steps_from(position: Position, lanes: list[Lane]) -> list[Step]:
        slides = (each for lane in lanes for each in lane.slides(position & lane.bits).items())
        return [(position, slide, position ^ change) for change, slide in slides]

    last_but_one = (position for position, depth in depths.items() if depth == par - 1)
    exits = (step for position in last_but_one for step in steps_from(position, [solver.red_lane]))
    moves = [[step for step in exits if step[2] & solver.at_exit]]
    for depth in reversed(range(par - 1)):
        # Slides are reversible, so the ways into a position are its own slides, turned round.
        moves.insert(0, [])
        for position in {start for start, _, _ in moves[1]}:
            for _, (label, distance), before in steps_from(position, solver.lanes):
                if depths.get(before) == depth:
                    moves[0].append((before, (label, -distance), position))
    return moves


def tags_of(rows: Rows, solver: Solver, par: int) -> set[str]:
    moves, game, red = optimal_steps(solver, par) if par else [], Game(rows, solver.red), solver.red
    bodies = {label: game.cells_of(label) for lane in solver.lanes for label in lane.lengths}
    trucks = {label for label, body in bodies.items() if len(body) > 2 and body[0][0] != body[1][0]}
    red_row, red_col = bodies[red][0]

    def every_solution(does: Callable[[str, int], bool], but_last: bool = False) -> bool:
        """Whether none gets through without such a slide."""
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
