"""The five published files of a catalogue."""

import json
from pathlib import Path

from pipeline.contract.record import Json
from pipeline.core import parquet
from pipeline.core.fingerprint import digest
from pipeline.core.version import FORMAT_VERSION
from pipeline.pack.model import FORMAT, LEVELS, MANIFEST, SCHEMA, Pack
from pipeline.pack.write import exports
from pipeline.pack.write.schemas import json_schema


def write_catalogue(pack: Pack, folder: Path) -> Json:
    """Write the files into an empty folder, and return the manifest."""
    for kind, section in pack.sections.items():
        note = {"version": FORMAT_VERSION, "revision": section.revision, "tiers": section.tiers()}
        with (folder / f"{kind}.parquet").open("wb") as file:
            parquet.write(file, section.table, {FORMAT: note | exports.kept_out_field(pack)})
    with (folder / LEVELS).open("w", encoding="utf-8", newline="") as levels:
        levels.writelines(exports.as_json(pack))
    schema = json_schema([section.puzzle for section in pack.sections.values()])
    head = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "revision": pack.revision,
        "digest": pack.digest,
        "schema_digest": digest(schema),
        "counts": {kind: len(section) for kind, section in pack.sections.items()},
    }
    head |= exports.kept_out_field(pack) | ({"dropped": pack.dropped} if pack.dropped else {})
    manifest = head | {key: value for key, value in pack.origin.items() if key not in head}
    for name, value in ((SCHEMA, schema), (MANIFEST, manifest)):
        (folder / name).write_bytes(json.dumps(value, indent=2).encode() + b"\n")
    return manifest
