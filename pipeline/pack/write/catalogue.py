"""The five published files of a catalogue."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pipeline.contract.record import Json
from pipeline.core import parquet
from pipeline.core.fingerprint import ListsDigest, canonical, digest
from pipeline.core.version import FORMAT_VERSION
from pipeline.pack.model import FORMAT, LEVELS, MANIFEST, SCHEMA, Pack
from pipeline.pack.write import exports
from pipeline.pack.write.schemas import json_schema
from pipeline.workers import Workers, chunks_of, in_chunks

_BATCHES_PER_TASK = 2


def write_catalogue(pack: Pack, folder: Path, workers: Workers) -> Json:
    """Write the files into an empty folder, and return the manifest."""
    for kind, section in pack.sections.items():
        note = {"version": FORMAT_VERSION, "revision": section.revision, "tiers": section.tiers()}
        with (folder / f"{kind}.parquet").open("wb") as file:
            parquet.write(file, section.table, {FORMAT: note | exports.kept_out_field(pack)})
    rows_digest = ListsDigest(pack.sections)

    def lines(kind: str) -> Iterator[str]:
        chunks = chunks_of(pack.sections[kind].table.to_batches(), _BATCHES_PER_TASK)
        for text, canonical_text in filter(all, in_chunks(workers, _spelt, chunks)):
            rows_digest.add(kind, canonical_text)
            yield text

    with (folder / LEVELS).open("w", encoding="utf-8", newline="") as levels:
        by_kind = {kind: lines(kind) for kind in sorted(pack.sections)}
        levels.writelines(exports.laid_out(exports.head_of(pack), by_kind, pack.dropped))
    schema = json_schema([section.puzzle for section in pack.sections.values()])
    head = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "revision": pack.revision,
        "digest": rows_digest.finish(),
        "schema_digest": digest(schema),
        "counts": {kind: len(section) for kind, section in pack.sections.items()},
    }
    head |= exports.kept_out_field(pack) | ({"dropped": pack.dropped} if pack.dropped else {})
    manifest = head | {key: value for key, value in pack.origin.items() if key not in head}
    for name, value in ((SCHEMA, schema), (MANIFEST, manifest)):
        (folder / name).write_bytes(json.dumps(value, indent=2).encode() + b"\n")
    return manifest


def _spelt(batches: Sequence[Any]) -> tuple[str, str]:
    """Spell some rows as lines of levels.json, and as the digest takes them."""
    rows = [row for batch in batches for row in batch.to_pylist()]
    return ",\n  ".join(map(exports.text_of, rows)), ",".join(map(canonical, rows))
