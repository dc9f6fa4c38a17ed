"""A lot as a question for a language model, with one right answer."""

from pipeline.puzzles.lots.model import EMPTY, WALL
from pipeline.puzzles.lots.record import LotRecord

_QUESTION = """\
This is a sliding puzzle: a parking lot of {height} rows and {width} columns, seen from above.

{grid}

Each letter is one vehicle, which covers the cells that show that letter. A dot is an empty cell.\
{walls} A vehicle slides only along its own length: left and right if it lies in a row, or up and \
down if it lies in a column. It cannot turn, leave the lot, or pass through anything.

Bring the red car, A, to the right-hand end of its row, in as few moves as you can. A move slides \
one vehicle by any number of cells.

Write each move as the vehicle's letter, a sign and the number of cells. Plus is right or down, \
and minus is left or up. So Z+2 slides Z two cells right or down. End your reply with all the \
moves in order, divided by spaces, between <answer> and </answer>."""


def task_of(lot: LotRecord) -> tuple[str, str]:
    signs = {EMPTY: ".", WALL: "#"}
    grid = "\n".join(" ".join(signs.get(cell, cell) for cell in row) for row in lot.level.rows)
    walls = " A # is a wall, which never moves." if lot.level.walls else ""
    question = _QUESTION.format(width=lot.width, height=lot.height, grid=grid, walls=walls)
    return question, " ".join(map(str, lot.solution))
