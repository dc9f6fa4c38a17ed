"""Editing a pack in place, which may lose nothing that it was not asked to drop."""

from pathlib import Path

from pipeline.core.errors import InputError
from pipeline.core.text import plural
from pipeline.pack.model import MANIFEST, Pack
from pipeline.pack.publish import is_catalogue_file
from pipeline.pack.read import load_catalogue
from pipeline.sources import open_pack


def folder_of(pack: Path | None) -> Path | None:
    """The catalogue folder that the path names, or that holds the file which it names."""
    if pack and is_catalogue_file(pack):
        return pack.parent
    return pack if pack and pack.is_dir() else None


def replaced_by_edit(extend: Path | None, out: Path) -> Pack | None:
    """The catalogue in `out`, if the extended pack is a file that shares levels with it."""
    if not (extend and extend.is_file() and (out / MANIFEST).exists()):
        return None
    whole = load_catalogue(out)
    return None if _ids(whole).isdisjoint(_ids(open_pack(extend))) else whole


def check_nothing_is_lost(old: Pack, new: Pack, out: Path) -> None:
    if lost := sorted(_ids(old) - _ids(new)):
        raise InputError(
            f"--extend names only a part of this pack, so the build would lose "
            f"{plural(len(lost), 'level')} that it has or lists as dropped, such as {lost[0]}",
            f"give --extend {out}, or choose another --out",
            out,
        )


def _ids(pack: Pack) -> set[str]:
    return {each.id for part in pack.sections.values() for each in (*part.records(), *part.dropped)}
