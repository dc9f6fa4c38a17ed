"""Streaming levels through the workers, with the verdicts in input order."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from pipeline.auditing.judge import judge
from pipeline.auditing.repeats import Repeats, Spaces, Suspicion, walk_spaces
from pipeline.auditing.verdict import Method, Verdict
from pipeline.errors import InputError
from pipeline.formats.entries import Broken, Entry, LotEntry, ReadOptions, SetEntry, Where
from pipeline.formats.reading import read_source
from pipeline.formats.text import display_name
from pipeline.workers import in_order, start_workers

_Case = tuple[Entry, Suspicion]
_LEVELS_PER_TASK = {"referee": 16, "sweep": 256}
UNREADABLE = "unreadable"
"""The status of a whole file that cannot be used."""


def entries_of(sources: Sequence[str], options: ReadOptions) -> Iterator[Entry]:
    """A file that cannot be read does not stop the next."""
    for source in sources:
        try:
            yield from read_source(source, options)
        except InputError as error:
            yield _unreadable(display_name(source), str(error))


def _unreadable(file: str, message: str) -> Broken:
    """The message begins with the place, which a verdict keeps apart."""
    place, _, cause = message.partition(": ")
    if not place.startswith(file):
        place, cause = file, message.removeprefix(f"{file}: ")
    name, _, line = place.rpartition(":")
    where = Where(name, int(line)) if place != file and line.isdigit() else Where(place)
    return Broken(where, cause, UNREADABLE)


def verdicts(
    entries: Iterable[Entry],
    method: Method,
    find_repeats: bool,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Verdict]:
    repeats = Repeats()
    cases = ((each, repeats.suspect(each) if find_repeats else Suspicion()) for each in entries)
    batches = _batches(cases, _LEVELS_PER_TASK[method.solver])
    first = list(islice(batches, 2))
    # One batch is not worth starting processes for.
    team = start_workers(workers, scheduler) if len(first) > 1 or scheduler else start_workers(1)
    waiting: deque[list[_Case]] = deque()

    def tasks() -> Iterator["partial[list[tuple[Verdict, Spaces]]]"]:
        for batch in chain(first, batches):
            waiting.append(batch)
            yield partial(_judge_batch, batch, method)

    with team as running:
        for judged in in_order(running.submit, tasks(), running.count):
            for (_, suspicion), (verdict, spaces) in zip(waiting.popleft(), judged, strict=True):
                if find_repeats:
                    repeats.conclude(verdict, suspicion, spaces)
                yield verdict


def _batches(cases: Iterable[_Case], size: int) -> Iterator[list[_Case]]:
    """A large board may take half a minute, so it ends its batch."""
    batch: list[_Case] = []
    for case in cases:
        batch.append(case)
        if len(batch) == size or _is_large(case[0]):
            yield batch
            batch = []
    if batch:
        yield batch


def _is_large(entry: Entry) -> bool:
    return isinstance(entry, LotEntry | SetEntry) and entry.level.width * entry.level.height > 49


def _judge_batch(batch: list[_Case], method: Method) -> list[tuple[Verdict, Spaces]]:
    return [(judge(entry, method), walk_spaces(entry, doubt, method)) for entry, doubt in batch]
