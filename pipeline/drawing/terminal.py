"""Levels as text, in colour if that is wanted."""

import textwrap
import unicodedata

import click

from pipeline.drawing.subjects import Drawn, DrawnLot, DrawnSet, is_colour, paints
from pipeline.formats.text import printable
from pipeline.lots.model import EMPTY, WALL


def draw(level: Drawn, colour: bool) -> str:
    body = _lot(level, colour) if isinstance(level, DrawnLot) else _set(level, colour)
    heading = printable(" · ".join(filter(None, [level.title, level.remark])))
    return "\n".join([heading, *body]) + "\n"


def _painted(text: str, paint: str) -> str:
    red, green, blue = bytes.fromhex(paint[1:])
    return click.style(text, fg=(20, 24, 30), bg=(red, green, blue), bold=True)


def _lot(level: DrawnLot, colour: bool) -> list[str]:
    lot, paint = level.lot, paints(level.lot)
    room = max(len(vehicle.label) for vehicle in lot.vehicles)

    def cell(label: str) -> str:
        text = f" {({EMPTY: '·', WALL: '#'}).get(label, label):{room}} "
        return _painted(text, paint[label]) if colour and label in paint else text

    cells, rule = list(map(cell, lot.cells)), "─" * (lot.width * (room + 2))
    rows = [
        "│" + "".join(cells[row * lot.width : (row + 1) * lot.width]) + "│→"[row == lot.red.row]
        for row in range(lot.height)
    ]
    moves = textwrap.wrap(printable(" ".join(level.solution or [])), 79, break_on_hyphens=False)
    return [f"┌{rule}┐", *rows, f"└{rule}┘", *moves]


def _set(level: DrawnSet, colour: bool) -> list[str]:
    lines = _tiles(level, list(range(len(level.faces))), colour)
    return lines + (["solved:", *_tiles(level, level.solution, colour)] if level.solution else [])


def _tiles(level: DrawnSet, order: list[int], colour: bool) -> list[str]:
    def show(face: str) -> str:
        return _painted("  ", face) if colour and is_colour(face) else printable(face)

    faces = [list(map(show, tile)) for tile in level.faces]
    half = max(_columns(face) for tile in faces for face in tile)
    room = 2 * half + 5

    def box(north: str, east: str, south: str, west: str) -> tuple[str, str, str]:
        gap = " " * (room - 2 - _columns(west) - _columns(east))
        return _centred(north, room), f" {west}{gap}{east} ", _centred(south, room)

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join(["─" * room] * level.width) + right

    lines = []
    for start in range(0, len(order), level.width):
        boxes = [box(*faces[tile]) for tile in order[start : start + level.width]]
        lines.append(rule(*("├┼┤" if start else "┌┬┐")))
        lines += ["│" + "│".join(parts) + "│" for parts in zip(*boxes, strict=True)]
    return [*lines, rule(*"└┴┘")]


def _columns(text: str) -> int:
    visible = (each for each in click.unstyle(text) if not unicodedata.combining(each))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in visible)


def _centred(text: str, room: int) -> str:
    left, odd = divmod(room - _columns(text), 2)
    return " " * left + text + " " * (left + odd)
