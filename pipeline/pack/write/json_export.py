"""The JSON export. It is written with one level to a line, so that changes diff well."""

from collections.abc import Collection, Iterator, Mapping

from pipeline.contract.record import Json
from pipeline.contract.theme import Theme
from pipeline.core.version import FORMAT_VERSION
from pipeline.pack.write import flat
from pipeline.pack.write.sections import FORMAT, Section, compact, dropped_field


def write(sections: Collection[Section], theme: Theme | None = None) -> Iterator[str]:
    levels = {section.puzzle.kind: section.texts() for section in sections}
    return pieces(_head(sections, theme), levels, dropped_field(sections))


def write_flat(sections: Collection[Section], theme: Theme | None = None) -> Iterator[str]:
    """The flat export is only for play, so it leaves out the dropped levels."""
    levels = {each.puzzle.kind: map(compact, flat.flattened_rows(each)) for each in sections}
    return pieces(flat.flattened(_head(sections, theme)), levels, {})


def _head(sections: Collection[Section], theme: Theme | None) -> Json:
    head: Json = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "revision": min(section.revision for section in sections),
        "tiers": {section.puzzle.kind: section.tiers() for section in sections},
    }
    if theme:
        head["theme"] = theme.model_dump(mode="json", exclude_defaults=True)
    return head


def pieces(head: Json, levels: Mapping[str, Iterator[str]], tail: Json) -> Iterator[str]:
    """Lay out the fields of `head`, the text of each kind's levels, and the fields of `tail`."""
    yield "{\n" + ",\n".join(f' "{key}": {compact(value)}' for key, value in head.items())
    for kind, texts in levels.items():
        yield f',\n "{kind}": ['
        for at, text in enumerate(texts):
            yield f",\n  {text}" if at else f"\n  {text}"
        yield "\n ]"
    for key, value in tail.items():
        yield f',\n "{key}": {compact(value)}'
    yield "\n}\n"
