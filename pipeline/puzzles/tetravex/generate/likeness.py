"""Which sets look alike."""

from collections import Counter, defaultdict

from pipeline.contract.draft import Draft
from pipeline.contract.generator import LevelIndex
from pipeline.core.values import Size
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.puzzles.tetravex.model import set_id


class SetIndex(LevelIndex):
    """Finds a set's look-alikes: sets with its id, or with most of its tiles in the same cells.

    The second test keeps apart sets that climbed from the same start.
    """

    def __init__(self) -> None:
        self._count = 0
        self._by_id = defaultdict[str, list[int]](list)
        self._holders: defaultdict[tuple[Size, int, str], list[int]] = defaultdict(list)

    def add(self, draft: Draft) -> None:
        self._by_id[_id_of(draft)].append(self._count)
        for cell, tile in enumerate(draft.board.split()):
            self._holders[draft.size, cell, tile].append(self._count)
        self._count += 1

    def look_alikes(self, draft: Draft, min_distance: int | None = None) -> list[int]:
        tiles = draft.board.split()
        shared = Counter(
            other
            for cell, tile in enumerate(tiles)
            for other in self._holders.get((draft.size, cell, tile), [])
        )
        found = [other for other, count in shared.items() if 2 * count > len(tiles)]
        return sorted({*found, *self._by_id.get(_id_of(draft), ())})


def _id_of(draft: Draft) -> str:
    return draft.id or set_id(drafts.read(draft))
