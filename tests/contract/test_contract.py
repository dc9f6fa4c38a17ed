"""What every puzzle must do, tried on all that are registered and on a toy from outside."""

import json
from xml.etree import ElementTree

import jsonschema
import pytest
import toy_puzzle
from helpers import CATALOGUE, SMALL, build, levels, manifest, run, verdicts, write

from pipeline import puzzles

KINDS = [*puzzles.kinds(), toy_puzzle.PUZZLE.kind]


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("contract")
    config = write(folder / "all.toml", SMALL.read_text() + toy_puzzle.CONFIG)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(puzzles.REGISTERED, "swaps", toy_puzzle.PUZZLE)
        assert build(folder, config=config, workers=2).exit_code == 0
        yield folder / "out"


@pytest.mark.parametrize("kind", KINDS)
def test_the_contract(pack, kind, tmp_path):
    puzzle, rows = puzzles.puzzle_of(kind), levels(pack)[kind]
    ids = [row["id"] for row in rows]
    assert manifest(pack)["counts"][kind] == len(set(ids)) > 1
    assert all(name.startswith(puzzle.id_prefix) for name in ids)
    assert [puzzle.record.parse(row).as_json() for row in rows] == rows

    exports = [pack / f"{kind}.parquet"]
    for form in ("json", "jsonl", "csv"):
        exports.append(tmp_path / f"levels.{form}")
        assert run("export", pack, "--kind", kind, "-o", exports[-1]).exit_code == 0
    for path in exports:
        found = [(each["kind"], each["id"], each["status"]) for each in verdicts("audit", path)]
        assert found == [(kind, name, "ok") for name in ids]

    first, last = rows[0], rows[-1]
    for false, status in (
        ([first | {"id": last["id"]}], "wrong_id"),
        ([first | {"tier": last["tier"]}], "wrong_tier"),
        ([first, first | {"number": 99}], "duplicate"),
    ):
        text = json.dumps(json.loads(exports[1].read_text()) | {kind: false})
        assert verdicts("audit", "-", input=text)[-1]["status"] == status

    assert ids[0] in run("show", ids[0], "--catalogue", pack, "--solution").stdout
    assert run("show", exports[2], "--solution").exit_code == 0
    assert run("show", "--catalogue", pack, "--kind", kind, "-o", tmp_path / "a.svg").exit_code == 0
    assert set(ids) <= set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert run("stats", pack / f"{kind}.parquet").exit_code == 0


def test_the_whole_pack_audits_and_fits_its_schema(pack):
    assert run("audit", pack, "--workers", 2).exit_code == 0
    schema = json.loads((pack / "levels.schema.json").read_text())
    jsonschema.validate(levels(pack), schema)
    assert "swaps" in schema["required"]


def test_a_catalogue_from_before_the_toy_still_opens(pack):
    assert "swaps" in puzzles.kinds()
    assert run("export", CATALOGUE).stdout == (CATALOGUE / "levels.json").read_text()


def test_a_kind_that_is_not_known_here_is_named(pack, monkeypatch):
    monkeypatch.delitem(puzzles.REGISTERED, "swaps")
    result = run("export", pack)
    assert (result.exit_code, "'swaps' is a puzzle that is not known" in result.stderr) == (2, True)
