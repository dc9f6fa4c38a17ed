"""A Tetravex set as a question for a language model, with its right answer."""

from pipeline.puzzles.tetravex.record import SetRecord

_QUESTION = """\
This is an edge-matching puzzle. There are {count} square tiles, each with a number on every side.

{tiles}

Lay all the tiles on a board of {height} rows and {width} columns, one in each cell, so that the \
two numbers are equal wherever two tiles touch. A tile cannot be turned. The numbers on the rim \
of the board need not match anything.

End your reply with the tiles' own numbers, from 1 to {count}, between <answer> and </answer>. \
Give them row by row from the top, each row from left to right, divided by spaces."""


def task_of(record: SetRecord) -> tuple[str, str]:
    tiles = "\n".join(
        f"Tile {number}: top {north}, right {east}, bottom {south}, left {west}"
        for number, (north, east, south, west) in enumerate(record.tiles, 1)
    )
    question = _QUESTION.format(
        count=len(record.tiles), tiles=tiles, width=record.width, height=record.height
    )
    return question, " ".join(str(tile + 1) for tile in record.solution)
