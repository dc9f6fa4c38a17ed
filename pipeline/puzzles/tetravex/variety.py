"""Which sets look alike."""

from collections import Counter, defaultdict
from functools import lru_cache

from pipeline.core.search import Draft
from pipeline.core.values import Size
from pipeline.puzzles.tetravex import drafts
from pipeline.puzzles.tetravex.model import set_id


class SetIndex:
    """A set repeats another if it has its id, or most of its tiles in the same cells.

    The second test keeps apart sets that climbed from the same start.
    """

    def __init__(self) -> None:
        self._ids: set[str] = set()
        self._holders: defaultdict[tuple[Size, int, str], list[str]] = defaultdict(list)

    def add(self, draft: Draft) -> None:
        name = _id_of(draft)
        if name not in self._ids:
            self._ids.add(name)
            for cell, tile in enumerate(draft.board.split()):
                self._holders[draft.size, cell, tile].append(name)

    def repeats(self, draft: Draft) -> bool:
        tiles = draft.board.split()
        shared = Counter(
            name
            for cell, tile in enumerate(tiles)
            for name in self._holders.get((draft.size, cell, tile), [])
        )
        if 2 * max(shared.values(), default=0) > len(tiles):
            return True
        return _id_of(draft) in self._ids

    def relatives(self, draft: Draft) -> int:
        """None: sets are so many that two climbs never meet."""
        return 0


@lru_cache(maxsize=4096)
def _id_of(draft: Draft) -> str:
    """The parent asks this of a level several times before it is published, while workers wait."""
    return set_id(drafts.read(draft))
