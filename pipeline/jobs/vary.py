"""The `vary` job: a level's variants, as text, as JSON and as a file of levels."""

import json
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path

import click

from pipeline.contract.entry import Broken, ReadOptions
from pipeline.contract.record import Json
from pipeline.contract.varying import Described, Variations, Wishes
from pipeline.core.errors import InputError
from pipeline.core.opening import Source, name_of
from pipeline.core.text import printable
from pipeline.jobs.solve import levels_named
from pipeline.puzzles import all_puzzles, puzzle_of


def vary_level(level: Source, catalogue: Path, options: ReadOptions, wishes: Wishes) -> Variations:
    entry, *others = islice(levels_named(level, catalogue, options), 2)
    if isinstance(entry, Broken):
        raise entry.raised()
    if others:
        raise InputError("this has several levels", "give just the one to vary", name_of(level))
    if (vary := puzzle_of(entry.kind).making.vary) is None:
        kinds = " and ".join(each.plural for each in all_puzzles() if each.making.vary)
        raise InputError(f"only {kinds} can be varied", "give one of those", entry.where)
    return vary(entry, wishes)


def as_objects(found: Variations) -> list[Json]:
    """An object for the original, and then one for each variant."""
    original, *variants = (each.level | each.facts for each in (found.original, *found.variants))
    nearest = {"nearest": found.nearest.level | found.nearest.facts} if found.nearest else {}
    advice = {} if variants or nearest else {"message": found.advice}
    return [original | nearest | advice, *variants]


def as_file(found: Variations) -> str:
    levels = ({"name": f"variant {at}"} | x.level for at, x in enumerate(found.variants, 1))
    return "[\n" + ",\n".join(map(json.dumps, levels)) + "\n]\n"


def as_text(found: Variations, is_drawn: bool, colour: bool) -> Iterator[str]:
    def lines(title: str, level: Described) -> Iterator[str]:
        yield printable(f"{title}: {level.text}")
        yield printable(f"  {level.level['board']}")
        if is_drawn and level is not found.original:
            left, right = (each.picture.as_text(colour) for each in (found.original, level))
            width = max(len(click.unstyle(line)) for line in left)
            for old, new in zip_longest(left, right, fillvalue=""):
                yield f"  {old}{' ' * (width - len(click.unstyle(old)))}    {new}"
        yield ""

    listed = [("original", found.original)]
    listed += [(f"variant {number}", each) for number, each in enumerate(found.variants, 1)]
    listed += (
        [("no variant was found as wished; the nearest", found.nearest)] if found.nearest else []
    )
    yield from (f"{line}\n" for title, level in listed for line in lines(title, level))
    if not (found.variants or found.nearest):
        yield f"no solvable variant was found: {found.advice}\n"
