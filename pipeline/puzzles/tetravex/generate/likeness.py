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
        self._ids: dict[str, int] = {}
        self._holders: defaultdict[tuple[Size, int, str], list[int]] = defaultdict(list)

    def add(self, draft: Draft) -> None:
        self._ids.setdefault(_id_of(draft), self._count)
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
        if not found and _id_of(draft) in self._ids:
            found.append(self._ids[_id_of(draft)])
        return found


def _id_of(draft: Draft) -> str:
    return str(draft.outline or set_id(drafts.read(draft)))
