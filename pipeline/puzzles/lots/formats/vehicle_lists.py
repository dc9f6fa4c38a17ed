"""What the formats that list vehicles one by one have in common."""

from collections.abc import Iterable

from pipeline.core.entries import LineError
from pipeline.core.text import quoted
from pipeline.puzzles.lots.grid import check_size
from pipeline.puzzles.lots.model import EMPTY, WALL, Vehicle


def draw(width: int, height: int, vehicles: Iterable[tuple[int, Vehicle]]) -> list[list[str]]:
    """A grid of labels from vehicles, each given with the number of its line."""
    check_size(width, height)
    rows = [[EMPTY] * width for _ in range(height)]
    labels = set()
    for line, vehicle in vehicles:
        row, col, length, flat, label = vehicle
        if not label.isalnum() or label in (EMPTY, WALL):
            raise LineError(line, f"{quoted(label)} is no label", "use letters, other than o and x")
        if label in labels:
            raise LineError(line, f"there are two vehicles {label}", "give each a label of its own")
        if length not in (2, 3):
            raise LineError(line, f"vehicle {label} has length {length}", "a car has 2, a truck 3")
        cells = [(row, col + step) if flat else (row + step, col) for step in range(length)]
        for r, c in cells:
            if not (0 <= r < height and 0 <= c < width):
                raise LineError(
                    line, f"vehicle {label} sticks out of the {width} × {height} board", "move it"
                )
            if rows[r][c] != EMPTY:
                raise LineError(line, f"vehicle {label} overlaps {rows[r][c]}", "move one of them")
            rows[r][c] = label
        labels.add(label)
    return rows


def lies_flat(line: int, word: str) -> bool:
    if word.lower() not in ("h", "v", "horizontal", "vertical"):
        raise LineError(line, f"the orientation is {quoted(word)}", "write H or V")
    return word[0] in "hH"
