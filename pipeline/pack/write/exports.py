"""A pack as text, in pieces: JSON, flat JSON, JSON Lines and CSV."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from pydantic_core import to_json

from pipeline.contract.fields import as_cell, field_schemas, fits_a_cell
from pipeline.contract.record import Json
from pipeline.core import csv_cells
from pipeline.core.json_text import compact
from pipeline.core.values import UNBOUNDED
from pipeline.core.version import FORMAT_VERSION
from pipeline.pack.model import FORMAT, Pack
from pipeline.pack.write import flat


def as_json(pack: Pack) -> Iterator[str]:
    """Write one level to a line, so that changes diff well."""
    levels = {kind: map(text_of, each.rows()) for kind, each in pack.sections.items()}
    return laid_out(head_of(pack), levels, pack.dropped)


def as_flat_json(pack: Pack) -> Iterator[str]:
    """The flat export is only for play, so it leaves out the dropped levels."""
    levels = {
        kind: map(text_of, map(partial(flat.flattened_row, each.puzzle), each.rows()))
        for kind, each in pack.sections.items()
    }
    return laid_out(flat.flattened(head_of(pack)), levels, {})


def as_json_lines(pack: Pack) -> Iterator[str]:
    return (text_of(row) + "\n" for row in _rows_standing_alone(pack))


def as_csv(pack: Pack) -> list[str]:
    """Return the lines. They are short, and the first depends on whether all are ASCII."""
    fields = (field_schemas(each.puzzle.record).items() for each in pack.sections.values())
    names = (name for own in fields for name, schema in own if fits_a_cell(schema))
    columns = list(dict.fromkeys(["kind", *names, "band", "revision", *kept_out_field(pack)]))
    table = (
        [csv_cells.Name(row[x]) if x == "tier" else as_cell(row.get(x, "")) for x in columns]
        for row in _rows_standing_alone(pack)
    )
    lines = [csv_cells.format_row(columns), *map(csv_cells.format_row, table)]
    return lines if all(map(str.isascii, lines)) else [csv_cells.EXCEL_MARK, *lines]


def as_tasks(pack: Pack) -> Iterator[str]:
    for section in pack.sections.values():
        if task_of := section.puzzle.output.task_of:
            for record in section.records():
                question, answer = task_of(record)
                task = {"id": record.id, "tier": record.tier, "question": question}
                yield text_of(task | {"answer": answer}) + "\n"


def kept_out_field(pack: Pack) -> Json:
    return {"kept_out": list(pack.kept_out)} if pack.kept_out else {}


def text_of(row: Json) -> str:
    return to_json(row, ensure_ascii=True).decode()


def head_of(pack: Pack) -> Json:
    tiers = {kind: section.tiers() for kind, section in pack.sections.items()}
    head = {"format": FORMAT, "version": FORMAT_VERSION, "revision": pack.revision, "tiers": tiers}
    head |= kept_out_field(pack) | ({"reordered": True} if pack.reordered else {})
    if pack.theme:
        head["theme"] = pack.theme.model_dump(mode="json", exclude_defaults=True)
    return head


def laid_out(
    head: Json, levels: Mapping[str, Iterable[str]], dropped: Mapping[str, list[Json]]
) -> Iterator[str]:
    yield "{\n" + ",\n".join(f' "{key}": {compact(value)}' for key, value in head.items())
    for kind, texts in levels.items():
        yield f',\n "{kind}": ['
        for at, text in enumerate(texts):
            yield f",\n  {text}" if at else f"\n  {text}"
        yield "\n ]"
    yield f',\n "dropped": {compact(dropped)}\n}}\n' if dropped else "\n}\n"


def _rows_standing_alone(pack: Pack) -> Iterator[Json]:
    """Yield rows that carry their own kind, revision and band, since they have no head."""
    for kind, section in pack.sections.items():
        for fields in section.rows():
            row = {"kind": kind, **fields, "revision": section.revision, **kept_out_field(pack)}
            low, high = band = section.bands[row["tier"]]
            if band != section.puzzle.standard_bands.get(row["tier"]):
                row["band"] = f"{low} or more" if high == UNBOUNDED else f"{low} to {high}"
            yield row
