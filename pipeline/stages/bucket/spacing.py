"""Moving twins apart in the order of play."""

from collections.abc import Hashable, Sequence

from pipeline.core.rng import Rng

_SHORTEST_REACH, _REACH_IN_GAPS = 40, 6


class Spacing:
    """Levels are known by the places where they begin, and swap only within their group."""

    def __init__(self, groups: Sequence[Hashable], gaps: Sequence[int]) -> None:
        """`gaps` says for each place how many levels should lie between it and a twin."""
        self._groups, self._gaps = groups, gaps
        self.levels = list(range(len(groups)))
        """The level in each place."""
        self._places = list(self.levels)
        self.twins: list[list[int]] = [[] for _ in groups]
        """For each level, those of its twins that `neighbourhood` holds."""

    def neighbourhood(self, level: int) -> range:
        """The levels that swaps could bring too near to this one."""
        reach = 2 * self._reach(level) + self._gaps[level]
        return range(max(0, level - reach), min(len(self.levels), level + reach + 1))

    def separate(self, most_passes: int) -> None:
        """Give each crowded level in turn the swap that helps most.

        If none helps, it takes one that does no harm, since that may open the way for another.
        """
        rng = Rng("spacing")
        for _ in range(most_passes):
            swaps = [self._improve(level, rng) for level, twins in enumerate(self.twins) if twins]
            if not any(swaps):
                return

    def too_near(self) -> list[tuple[int, int]]:
        """The places of the twins that are still within their gap."""
        return sorted(
            (place, other)
            for level, place in enumerate(self._places)
            for other in map(self._places.__getitem__, self.twins[level])
            if 0 < other - place <= min(self._gaps[place], self._gaps[other])
        )

    def _reach(self, level: int) -> int:
        """How far a level may move from where it began."""
        return max(_SHORTEST_REACH, _REACH_IN_GAPS * self._gaps[level])

    def _crowding(self, level: int) -> int:
        place = self._places[level]
        gap, places = self._gaps[place], self._places
        distances = [abs(places[twin] - place) for twin in self.twins[level]]
        return sum([2 * gap - distance for distance in distances if distance <= gap])

    def _improve(self, level: int, rng: Rng) -> bool:
        if not (own := self._crowding(level)):
            return False
        place, reach = self._places[level], self._reach(level)
        targets = range(max(0, level - reach), min(len(self.levels), level + reach + 1))
        best, best_gain = [level], 0
        for target in sorted(targets, key=lambda target: abs(target - place)):
            other = self.levels[target]
            if self._groups[other] == self._groups[level] and abs(other - place) <= reach:
                before = own + self._crowding(other)
                self._swap(level, other)
                gain = before - self._crowding(level) - self._crowding(other)
                self._swap(level, other)
                if gain > best_gain:
                    best, best_gain = [], gain
                if gain == best_gain:
                    best.append(other)
                if best_gain >= own:
                    break
        self._swap(level, rng.pick(best))
        return True

    def _swap(self, one: int, other: int) -> None:
        places = self._places
        places[one], places[other] = places[other], places[one]
        self.levels[places[one]], self.levels[places[other]] = one, other
