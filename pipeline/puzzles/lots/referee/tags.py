"""A lot's tags, decided from all of its optimal solutions at once.

Each kind of slide that a tag asks about has a mark, which is one bit. The search finds the marks
that every optimal solution collects before its last move, in which the red car drives out.
"""

from collections.abc import Iterator, Sequence

from .game import Body, Rows

_TRUCK_GOES_UP, _RED_MOVES = 1, 2


def _goes_back(index: int) -> int:
    return 4 << 2 * index


def _goes_forwards(index: int) -> int:
    return 8 << 2 * index


def _is_truck(body: Body) -> bool:
    return body.upright and body.length > 2


def slide_marks(bodies: Sequence[Body], red: Body) -> Iterator[int]:
    """For each vehicle, yield the marks of a slide up or left, and then of one down or right."""
    for index, body in enumerate(bodies):
        either_way = _RED_MOVES if body == red else 0
        yield _goes_back(index) | either_way | (_TRUCK_GOES_UP if _is_truck(body) else 0)
        yield _goes_forwards(index) | either_way


def tags_of(rows: Rows, bodies: Sequence[Body], red: Body, marks: int) -> set[str]:
    """Return the tags that a lot earns, given the marks of every optimal solution."""
    others = [index for index, body in enumerate(bodies) if body != red]
    trucks = {body.label for body in bodies if _is_truck(body)}
    earned = {
        "red_reverses": marks & _goes_back(bodies.index(red)),
        "truck_goes_up": marks & _TRUCK_GOES_UP,
        "red_makes_room": marks & _RED_MOVES,
        "vehicle_returns": any(marks & _goes_back(x) and marks & _goes_forwards(x) for x in others),
        "truck_blocks_exit": not trucks.isdisjoint(rows[red.lane][red.along :]),
        "cars_only": all(body.length == 2 for body in bodies),
    }
    return {tag for tag, is_earned in earned.items() if is_earned}
