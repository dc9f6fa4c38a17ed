"""Files from every released format version must go on opening. Never edit tests/stored/."""

import json
import shutil

import pytest
from auditing import statuses_of
from editing import edit
from helpers import STORED, build, contents, levels, run, write


@pytest.mark.parametrize(
    "name", ["catalogue", "catalogue/levels.json", "levels.jsonl", "levels.csv"]
)
def test_version_1_audits(name):
    assert statuses_of(STORED / name) == ["ok"] * 4


def test_version_1_exports_whole():
    exported, stored = (
        json.loads(run("export", STORED / "catalogue").stdout),
        levels(STORED / "catalogue"),
    )
    for kind in ("lots", "tetravex"):
        assert all(
            old.items() <= new.items()
            for old, new in zip(stored[kind], exported[kind], strict=True)
        )


def test_a_version_1_config_extends_a_version_1_catalogue(tmp_path):
    assert (
        build(tmp_path, "--extend", STORED / "catalogue", config=STORED / "config.toml").exit_code
        == 0
    )
    assert levels(tmp_path / "out")["lots"] == levels(STORED / "catalogue")["lots"]


def test_a_newer_version_is_named_and_left_alone(tmp_path):
    out = shutil.copytree(STORED / "catalogue", tmp_path / "out")
    for name in ("manifest.json", "levels.json"):
        write(out / name, (out / name).read_text().replace('"version": 1', '"version": 99'))
    before = contents(out)
    results = [run(command, out) for command in ("audit", "export", "stats")]
    for result in [*results, run("audit", out / "levels.json"), build(tmp_path)]:
        assert result.exit_code == 2
        assert "format version 99, which is newer" in result.stderr
    assert contents(out) == before


LATER = [STORED.with_name(f"v1-revision{number}") for number in (2, 3, 4, 5)]
"""Revision 2 has included and dropped levels, a bus, chains, pairs and the flat export.

Revision 3 has several boards, decoys, patterns, a tier of two grades and a remembered exclusion.
Revision 4 has a ledger, and tiers with their own variety and symbols.
In revision 5 the ledger lists the pack's states, and what has replaced each dropped level.
"""


@pytest.mark.parametrize("sample", LATER, ids=lambda path: path.name)
@pytest.mark.parametrize("name", ["catalogue", "levels.jsonl", "levels.csv", "levels.flat.json"])
def test_a_later_revision_audits_and_exports_whole(sample, name):
    exported, stored = json.loads(run("export", sample / name).stdout), levels(sample / "catalogue")
    assert statuses_of(sample / name) == ["ok"] * (len(stored["lots"]) + len(stored["tetravex"]))
    for kind in ("lots", "tetravex"):
        for old, new in zip(stored[kind], exported[kind], strict=True):
            assert old.items() <= new.items()


@pytest.mark.parametrize("sample", LATER, ids=lambda path: path.name)
def test_a_later_config_extends_its_catalogue(sample, tmp_path):
    result = build(tmp_path, "--extend", sample / "catalogue", config=sample / "config.toml")
    assert result.exit_code == 0
    new, old = levels(tmp_path / "out"), levels(sample / "catalogue")
    assert (new["lots"], new["tetravex"]) == (old["lots"], old["tetravex"])
    ledger = json.loads((tmp_path / "out" / ".levelsmith-ledger.json").read_text())
    for public, was, kept in zip(*(x["dropped"]["lots"] for x in (new, old, ledger)), strict=True):
        assert list(public) == ["id", "tier", "number"]
        assert public.items() <= was.items() <= kept.items()


@pytest.mark.parametrize("sample", [STORED, *LATER], ids=lambda path: path.name)
def test_a_pack_of_every_release_can_be_edited(sample, tmp_path):
    pack = shutil.copytree(sample, tmp_path / "copy") / "catalogue"
    first, *others, last = levels(pack)["lots"]
    rename = "--rename", f"lots:{first['tier']}", "a"
    result = edit(pack, "--drop", first["id"], "--remove", last["id"], *rename)
    assert result.exit_code == 0, result.stderr
    new, *kept = levels(pack)["lots"]
    assert kept == [x | {"tier": "a"} if x["tier"] == first["tier"] else x for x in others]
    assert new["id"] not in (first["id"], last["id"])
    assert set(statuses_of(pack)) == {"ok"}
