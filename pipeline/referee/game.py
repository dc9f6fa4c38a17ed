"""A lot being played, one slide at a time, on a plain grid of labels."""

import re
from collections.abc import Sequence

Rows = Sequence[Sequence[str]]
"""A board: `o` is empty, `x` is a wall, and anything else labels a vehicle."""


class IllegalSlideError(Exception):
    pass


class Game:
    def __init__(self, rows: Rows, red: str) -> None:
        self.rows = [list(row) for row in rows]
        self.red = red
        self.moves: list[tuple[str, int]] = []
        """As the game counts them: see `slide`."""

    @property
    def solved(self) -> bool:
        return any(row[-1] == self.red for row in self.rows)

    def cells_of(self, label: str) -> list[tuple[int, int]]:
        return [
            (r, c) for r, row in enumerate(self.rows) for c, here in enumerate(row) if here == label
        ]

    def slide(self, move: str) -> None:
        """Play a slide such as `B+2`.

        Slides of one vehicle in a row are one move, and none if it ends where it began.
        """
        match = re.fullmatch(r"(\w+)([+-][0-9]{1,3})", move)
        if not match or int(match[2]) == 0:
            raise IllegalSlideError("a slide is a label and a signed distance, such as B+2 or C-1")
        label, distance = match[1], int(match[2])
        if label in ("o", "x") or not self.cells_of(label):
            raise IllegalSlideError(f"there is no vehicle {label}")
        if self.solved:
            raise IllegalSlideError("the red car has already reached the exit")
        self._shift(label, distance)
        if self.moves and self.moves[-1][0] == label:
            distance += self.moves.pop()[1]
        if distance:
            self.moves.append((label, distance))

    def _shift(self, label: str, distance: int) -> None:
        before = after = self.cells_of(label)
        step = 1 if distance > 0 else -1
        down, right = (0, step) if before[0][0] == before[1][0] else (step, 0)
        for _ in range(abs(distance)):
            after = [(r + down, c + right) for r, c in after]
            for r, c in after:
                if not (0 <= r < len(self.rows) and 0 <= c < len(self.rows[0])):
                    raise IllegalSlideError(f"{label} would leave the board")
                if self.rows[r][c] not in ("o", label):
                    obstacle = "a wall" if self.rows[r][c] == "x" else self.rows[r][c]
                    raise IllegalSlideError(f"{label} would run into {obstacle}")
        for r, c in before:
            self.rows[r][c] = "o"
        for r, c in after:
            self.rows[r][c] = label
