"""A catalogue as the text of one export format."""

from pipeline.catalogue.model import Catalogue
from pipeline.errors import InputError
from pipeline.formats import gnome, json_export, jsonl, lines, records, sheet
from pipeline.formats.theme import Theme
from pipeline.puzzle import Row

FORMATS = ("json", "jsonl", "csv", "lines", "gnome")


def export_text(
    catalogue: Catalogue, form: str, theme: Theme | None = None, embed_pictures: bool = False
) -> str:
    if form not in FORMATS:
        raise InputError(f"there is no format {form!r}; use one of {', '.join(FORMATS)}")
    if theme and form in ("lines", "gnome"):
        raise InputError(f"the {form} format has no room for a theme; leave out --theme")
    rows, about = dict(catalogue.rows), None
    if theme:
        rows["tetravex"] = theme.dress(rows["tetravex"])
        about = _describe(theme, rows["tetravex"], embed_pictures)
    if form == "json":
        return json_export.write(rows, catalogue.bands, about)
    if form == "gnome":
        return gnome.write(rows["tetravex"])
    if form == "lines":
        if not rows["lots"]:
            raise InputError("the lines format holds only lots, and none was selected")
        return lines.write(rows["lots"])
    flat = [
        records.standalone(kind, row, catalogue.bands[kind]) for kind in rows for row in rows[kind]
    ]
    return jsonl.write(flat) if form == "jsonl" else sheet.write(flat)


def _describe(theme: Theme, sets: list[Row], embed_pictures: bool) -> Row:
    used = theme.pairs[: max((row["symbols"] for row in sets), default=0)]
    about: Row = {"name": theme.name, "pairs": used}
    return about | {"pictures": theme.pictures()} if embed_pictures else about
