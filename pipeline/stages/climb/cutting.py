"""Cutting a tier's wants into searches of a second or more."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import ceil

from pipeline.contract.draft import Frame
from pipeline.stages.climb.wants import Want
from pipeline.stages.job import AnyGenerator

SEARCHES_FOR_HARDEST = 8


def cut(
    generator: AnyGenerator, wants: Sequence[Want], held: Counter[Frame]
) -> list[tuple[Frame, Counter[Want]]]:
    """Give each search its frame, and how many levels it is to find for each want."""
    parts = []
    for want in (each for each in wants if each.tier.hardest):
        frames = want.quota.frames * SEARCHES_FOR_HARDEST
        parts += [(x, Counter({want: len(want.numbers)})) for x in frames[:SEARCHES_FOR_HARDEST]]
    for frame, counts in _by_frame([x for x in wants if not x.tier.hardest], held).items():
        variety = wants[0].tier.variety
        work = {want: 1 / generator.levels_per_search(want.quota, variety) for want in counts}
        total = sum(work[want] * count for want, count in counts.items())
        if variety.twins == "allow" and total > 2:
            counts = Counter({want: ceil(n * want.oversupply) for want, n in counts.items()})
            total = sum(work[want] * count for want, count in counts.items())
        searches = [Counter[Want]() for _ in range(max(1, round(total)))]
        if variety.twins == "allow" and len(searches) < min(counts.values()):
            # Each search takes a share of every quota, and so wastes little of what it passes.
            for search in searches:
                search.update({x: ceil(n / len(searches)) for x, n in counts.items()})
        else:
            # Levels of one grade are the likeliest twins, so each quota goes to few searches.
            done = 0.0
            for want in counts.elements():
                searches[int((done + work[want] / 2) / total * len(searches))][want] += 1
                done += work[want]
        parts += [(frame, search) for search in searches if search]
    return parts


def _by_frame(wants: Sequence[Want], held: Counter[Frame]) -> dict[Frame, Counter[Want]]:
    """Mix the frames evenly, except that one which yields nothing gives way to the others."""
    planned, counts = held.copy(), defaultdict[Frame, Counter[Want]](Counter)
    for want in wants:
        frames = [each for each in want.quota.frames if each not in want.exhausted]
        fewest = min(want.failures[each] for each in frames)
        frames = [each for each in frames if want.failures[each] == fewest]
        for _ in want.numbers:
            frame = min(frames, key=planned.__getitem__) if frames[1:] else frames[0]
            planned[frame] += 1
            counts[frame][want] += 1
    return counts
