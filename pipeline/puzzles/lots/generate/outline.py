"""Lots as drafts, and drafts as the outlines by which `likeness` compares them."""

from collections.abc import Sequence
from functools import lru_cache

from pipeline.contract.draft import Draft
from pipeline.core.values import Size
from pipeline.puzzles.lots.model import EMPTY, LABELS, MAX_SIDE, WALL, Lot, Move

_LABELS = LABELS + "".join(chr(0x100 + extra) for extra in range(MAX_SIDE**2 // 2))
"""Other people's lots may have more vehicles than we have labels. Any character serves for them."""
_RED = LABELS[0]


Outline = tuple[int, int, tuple[int, ...]]
"""A lot's roster, cells and slides, as a plain tuple, which is quick to send between processes.

The roster is a bit set: each column, and then each row, has a bit for each car or truck that would
fit. The cells are a bit set of those under vertical vehicles, and then under horizontal ones. The
slides are those of the solution, if it is known, each as a number that ignores its label.
"""


def draft_of(lot: Lot, solution: Sequence[Move]) -> Draft:
    """The lot and its solution with our own labels: A for red, then in reading order."""
    vehicles = (lot.red, *sorted(lot.vehicles[1:]))
    ours = {vehicle.label: label for vehicle, label in zip(vehicles, _LABELS, strict=False)}
    board = "".join([ours.get(label, label) for label in lot.cells])
    moves = " ".join(f"{ours[label]}{distance:+}" for label, distance in solution if label in ours)
    return Draft(board, lot.size, len(solution), len(lot.vehicles), moves)


def finished_draft(lot: Lot, solution: Sequence[Move], states: int) -> Draft:
    """A lot of a catalogue as a draft, with all that choosing and comparing need."""
    draft, variant = draft_of(lot, solution), (len(lot.walls), lot.red.row)
    return draft._replace(variant=variant, id=lot.id, states=states, outline=_outlines(draft))


def bits_per_lane(size: Size) -> int:
    return max(size) // 2 + max(size) // 3


def outlines_of(draft: Draft) -> tuple[Outline, ...]:
    outlines: tuple[Outline, ...] = draft.outline or _cached_outlines(draft)
    return outlines


def _outlines(draft: Draft) -> tuple[Outline, ...]:
    """Outline a lot with its exit in the upper half, or both ways up if the exit is central."""
    rows_above = draft.board.index(_RED) // draft.size.width
    rows_below = draft.size.height - 1 - rows_above
    if rows_above == rows_below:
        return _outline(draft, upside_down=False), _outline(draft, upside_down=True)
    return (_outline(draft, upside_down=rows_above > rows_below),)


_cached_outlines = lru_cache(maxsize=1 << 12)(_outlines)


def _outline(draft: Draft, upside_down: bool) -> Outline:
    """This skips `parse_board`, for speed."""
    board, (width, height) = draft.board, draft.size
    if upside_down:
        board = "".join(board[at : at + width] for at in reversed(range(0, len(board), width)))
    lane_bits, car_bits = bits_per_lane(draft.size), max(draft.size) // 2
    roster = cells = 0
    spots: dict[str, tuple[bool, int, int]] = {}
    for label in set(board) - {EMPTY, WALL}:
        first, length = board.index(label), board.count(label)
        (row, col), horizontal = divmod(first, width), board[first + 1] == label
        spots[label] = (True, row, col) if horizontal else (False, col, row)
        bit = 1 << lane_bits * (width + row if horizontal else col) + car_bits * (length >= 3)
        while roster & bit:
            bit <<= 1
        roster |= bit
        first_bit, stride = (width * height + first, 1) if horizontal else (first, width)
        for step in range(length):
            cells |= 1 << first_bit + step * stride
    return roster, cells, _slides(draft.solution, spots, upside_down)


def _slides(
    solution: str, spots: dict[str, tuple[bool, int, int]], upside_down: bool
) -> tuple[int, ...]:
    """Play a solution, given each vehicle's direction, lane and start."""
    slides: list[int] = []
    for move in solution.split():
        label, distance = move[0], int(move[1:])
        horizontal, lane, start = spots[label]
        end = start - distance if upside_down and not horizontal else start + distance
        spots[label] = horizontal, lane, end
        slide = (horizontal << 12) + (lane << 8) + (start << 4) + end
        while slide in slides:  # A slide that is made twice counts twice.
            slide += 1 << 13
        slides.append(slide)
    return tuple(slides)
