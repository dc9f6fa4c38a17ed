"""Par and the number of states by breadth-first search, forwards from the published board."""

from itertools import count

from .game import Rows, Slide, bodies_on
from .tags import slide_marks, tags_of

_SLIDES_AT_ONCE = 128
"""The marks that a position has room for."""


class GaveUpError(Exception):
    """The search reached its limit. The lot may or may not have a solution."""


class Solver:
    """One search of at most `limit` positions. Call `solve` at most once, before the others."""

    def __init__(self, rows: Rows, red: str, limit: int, longest_slide: int = 99) -> None:
        from .search import Search  # Imported late, as Numba loads slowly.

        self._rows, self._bodies = rows, bodies_on(rows)
        red_index = [body.label for body in self._bodies].index(red)
        self._red = self._bodies[red_index]
        marks = slide_marks(self._bodies, self._red)
        self._search = Search(rows, self._bodies, marks, red_index, longest_slide, limit)
        self._marks_of_every_solution = 0

    def solve(self) -> list[Slide] | None:
        """A shortest solution, or None if there is none."""
        search, red = self._search, self._red
        if any(x.along > red.along and not x.upright and x.lane == red.lane for x in self._bodies):
            return None  # The vehicle ahead of the red car can never leave the lane.
        to_exit = len(self._rows[0]) - red.length - red.along
        if not to_exit:
            return []
        while search.ring:
            if (position := search.spread()) is not None:
                self._marks_of_every_solution = search.marks_at_exit()
                slides = search.way_to(position)
                to_exit -= sum(distance for label, distance in slides if label == red.label)
                return [*slides, (red.label, to_exit)]
            self._check_limit()
        return None

    def depth(self) -> int:
        """Return a lower bound on par after `solve` gave up: no ring so far has a way out."""
        return self._search.depth + 1

    def tags(self) -> set[str]:
        """Return the tags of a lot that `solve` has solved."""
        return tags_of(self._rows, self._bodies, self._red, self._marks_of_every_solution)

    def count_states(self) -> int:
        """Count all positions that slides can reach, solved ones and those beyond them included."""
        self._check_limit()
        while self._search.ring:
            self._search.spread()
            self._check_limit()
        return self._search.found

    def space_number(self) -> int:
        """Return a number that tells this state space from the others of the same roster."""
        self.count_states()
        return self._search.lowest_position()

    def _check_limit(self) -> None:
        if self._search.found > self._search.limit:
            raise GaveUpError(f"the search passed {self._search.limit:,} positions")


def solve(rows: Rows, red: str, limit: int, longest_slide: int = 99) -> list[Slide] | None:
    return Solver(rows, red, limit, longest_slide).solve()


def best_slides(rows: Rows, red: str, limit: int, par: int | None = None) -> list[Slide]:
    """Every slide that begins a shortest solution. Giving `par` saves a search."""
    from .search import Search

    bodies = bodies_on(rows)
    if par is None or par < 2:
        solution = solve(rows, red, limit) or []
        if (par := len(solution)) < 2:
            return solution
    red_index, slides = [body.label for body in bodies].index(red), list[Slide]()
    for first in count(0, _SLIDES_AT_ONCE):
        search = Search(rows, bodies, [0] * 2 * len(bodies), red_index, 99, limit)
        search.spread()
        if not (openings := search.ring[first : first + _SLIDES_AT_ONCE]):
            break
        # Each opening has every mark but its own. A mark that is missing at the exit shows that
        # some shortest way begins with that opening.
        for position in search.ring:
            search.set_marks(position, ~(position in openings and 1 << openings.index(position)))
        for _ in range(par - 1):
            search.spread()
        marks = search.marks_at_exit()
        slides += [search.way_to(x)[0] for bit, x in enumerate(openings) if not marks >> bit & 1]
    return slides


def warm_up() -> None:
    """Compile the referee's kernels, or load them from the cache."""
    solve(["AAo"], "A", limit=2)
