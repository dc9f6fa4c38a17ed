"""A pack is held in Arrow, and its rows pass through one at a time."""

import json
import tracemalloc
from collections import deque
from dataclasses import replace
from pathlib import Path

import pytest
from auditing import judged
from helpers import with_records

from pipeline.contract.entry import ReadOptions
from pipeline.contract.verdict import SolverOptions
from pipeline.core import parquet
from pipeline.core.errors import InputError
from pipeline.core.fingerprint import digest
from pipeline.jobs.export import export_pieces, export_text
from pipeline.jobs.stats import describe
from pipeline.pack.ledger import Ledger
from pipeline.pack.publish import publish
from pipeline.pack.select import Filters, select
from pipeline.sources import open_pack, read_sources

STORED = Path(__file__).parents[1] / "stored" / "v1" / "catalogue"
FORMS = ("json", "flat", "jsonl", "csv")
FEW, MANY = 20, 220
MOST_BYTES_PER_LOT = 4000
"""A lot takes over 10,000 bytes as a dict and a record."""


def pack_with(count, change=lambda record: record):
    stored = open_pack(STORED)
    lots = stored.sections["lots"]
    easy = [record for record in lots.records() if record.tier == "easy"]
    records = [change(easy[at % len(easy)].changed(number=at + 1)) for at in range(count)]
    return replace(stored, sections={"lots": with_records(lots, records)})


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    made = {count: tmp_path_factory.mktemp("pack") for count in (FEW, MANY)}
    for count, folder in made.items():
        pack = pack_with(count)
        publish(pack, Ledger(), folder)
        (folder / "levels.csv").write_text(export_text(pack, "csv"))
    return made


def export_every_form(folder):
    pack = select(open_pack(folder), Filters(tiers=("easy",)))
    for form in FORMS:
        deque(export_pieces(pack, form), 0)


JOBS = {
    "publish": lambda folder: publish(open_pack(folder), Ledger(), folder),
    "open json": lambda folder: open_pack(folder / "levels.json"),
    "open csv": lambda folder: open_pack(folder / "levels.csv"),
    "export": export_every_form,
    "audit": lambda folder: deque(read_sources([str(folder)], ReadOptions(), True), 0),
    "stats": lambda folder: describe([str(folder)], ReadOptions(), SolverOptions(), 1),
}


def peak_bytes(job, folder):
    tracemalloc.start()
    try:
        job(folder)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("name", JOBS)
def test_each_further_lot_takes_little_memory(name, folders, monkeypatch):
    monkeypatch.setattr(parquet, "_ROWS_PER_GROUP", 20)
    monkeypatch.setattr(parquet, "_ROWS_PER_BATCH", 20)
    monkeypatch.setattr("pipeline.pack.read._ROWS_PER_PART", 20)
    monkeypatch.setattr("pipeline.core.text._CHUNK_BYTES", 1000)
    JOBS[name](folders[FEW])  # Imports and caches must not count.
    few, many = (peak_bytes(JOBS[name], folders[count]) for count in (FEW, MANY))
    assert (many - few) / (MANY - FEW) < MOST_BYTES_PER_LOT


def test_rows_are_published_whole_and_in_ascii_across_row_groups(tmp_path, monkeypatch):
    def change(record):
        odd = {5: {"included": True}, 6: {"tags": ("é",)}, 7: {"tags": ('\x7f"included":',)}}
        return record.changed(**odd.get(record.number, {}))

    monkeypatch.setattr(parquet, "_ROWS_PER_GROUP", 4)
    pack = pack_with(10, change)
    publish(pack, Ledger(), tmp_path)
    expected = [record.model_dump(mode="json") for record in pack.sections["lots"].records()]
    text = (tmp_path / "levels.json").read_text()
    assert (json.loads(text)["lots"], text.isascii()) == (expected, True)
    assert list(parquet.read_rows(tmp_path / "lots.parquet")) == expected
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest["digest"] == digest({kind: json.loads(text)[kind] for kind in pack.sections})


@pytest.mark.parametrize("form", ["json", "flat"])
@pytest.mark.parametrize(
    ("old", "new", "second"),
    [
        ('"number":2,', '"number":2.0,', "duplicate"),
        ('"number":2,', '"number":2,"number":3,', "invalid"),
        ('"number":2,', '"number":2', "unreadable"),
        ("},\n  {", "}, {", "duplicate"),
        ("},\n  {", "}\n  {", "unreadable"),
        ("},\n  {", "},\n  {},\n  {", "invalid"),
        (' "lots": [', ' "others": [', "unreadable"),
    ],
)
def test_a_damaged_row_of_an_export_is_reported_by_itself(form, old, new, second):
    found = judged(text=export_text(pack_with(2), form).replace(old, new, 1))
    expected = [second] if second == "unreadable" else ["ok", second]
    assert [each["status"] for each in found[:2]] == expected


@pytest.mark.parametrize(
    ("edit", "is_reported"),
    [
        (lambda text: text, False),
        (lambda text: text.replace("\n", "\r\n"), False),
        (lambda text: text.replace('"number":20,', '"number":21,'), True),
        (lambda text: text + "}", True),
        (lambda text: text[:-2], True),
    ],
)
def test_an_audit_notices_any_real_change_to_levels_json(edit, is_reported, tmp_path):
    publish(pack_with(20), Ledger(), tmp_path)
    path = tmp_path / "levels.json"
    path.write_bytes(edit(path.read_text()).encode())
    items = read_sources([str(tmp_path)], ReadOptions())
    assert any(item.where.file == str(path) for item in items) == is_reported


def test_half_of_a_character_is_refused(tmp_path):
    text = export_text(pack_with(1), "json").replace('"tags":[', '"tags":["\\ud800",', 1)
    (tmp_path / "levels.json").write_text(text.replace(",]", "]"))
    with pytest.raises(InputError, match=r"tags\.0 is"):
        open_pack(tmp_path / "levels.json")
