"""A formula in conjunctive normal form, and a counter to build into one."""

from collections.abc import Sequence

Literal = int
"""A variable's number, or minus that for its negation."""

TRUE: Literal = 1
FALSE: Literal = -1


class Formula:
    def __init__(self) -> None:
        self.clauses: list[list[Literal]] = [[TRUE]]
        self._last_variable = TRUE

    def variable(self) -> Literal:
        self._last_variable += 1
        return self._last_variable

    def require_any(self, *literals: Literal) -> None:
        if TRUE not in literals:
            self.clauses.append([each for each in literals if each != FALSE] or [FALSE])

    def total(self, counts: Sequence[list[Literal]], most: int) -> list[Literal]:
        """A totalizer: the sum of some counts, up to `most`.

        A count is a list whose item n is forced true if the count is more than n.
        """
        if len(counts) <= 1:
            return counts[0][:most] if counts else []
        half = len(counts) // 2
        left, right = self.total(counts[:half], most), self.total(counts[half:], most)
        total = [self.variable() for _ in range(min(len(left) + len(right), most))]
        for in_left, left_has in enumerate([TRUE, *left]):
            for in_right, right_has in enumerate([TRUE, *right]):
                if 0 < in_left + in_right <= len(total):
                    self.require_any(-left_has, -right_has, total[in_left + in_right - 1])
        return total
