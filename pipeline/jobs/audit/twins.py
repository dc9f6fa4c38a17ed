"""`audit --no-twins`: no level may be a twin of an earlier one, in any of the files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pipeline.contract.verdict import Verdict
from pipeline.core.errors import Where
from pipeline.puzzles import all_puzzles


def mark_twins(verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
    """Give a `twin` fault to the later level of each pair. The verdicts must have their drafts.

    Duplicates have failed already. Attempts have no identity, and are not compared.
    """
    indexes = {
        puzzle.kind: puzzle.judging.twins.new_index()
        for puzzle in all_puzzles()
        if puzzle.judging.twins
    }
    earlier: defaultdict[str, list[Where]] = defaultdict(list)
    for verdict in verdicts:
        if verdict.kind and verdict.draft and verdict.identity and not verdict.duplicate_of:
            index, places = indexes[verdict.kind], earlier[verdict.kind]
            if (twin := index.find_twin(verdict.draft)) is not None:
                verdict.twin_of = places[twin]
                verdict.fault("twin", f"it is a twin of {verdict.twin_of}")
            index.add(verdict.draft)
            places.append(verdict.where)
        yield verdict
