"""The order in which publishing touches the disk, and the folders that it refuses."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import STORED, contents, write

from pipeline.core.errors import InputError
from pipeline.pack.ledger import Ledger
from pipeline.pack.publish import STAGING, check_destination, is_catalogue_file, publish
from pipeline.sources import open_pack

OLD = STORED / "catalogue"


@pytest.fixture(scope="module")
def catalogue():
    """The stored catalogue, cut to one level of each puzzle."""
    whole = open_pack(OLD)
    cut = {kind: each.only([0]) for kind, each in whole.sections.items()}
    return replace(whole, sections=cut)


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(OLD, tmp_path / "out")


def refuse(*_, **__):
    raise PermissionError


def after_each_rename(monkeypatch, observe):
    rename = os.replace

    def observed(source, target):
        rename(source, target)
        observe(Path(target))

    monkeypatch.setattr(os, "replace", observed)


def ids_in(pack):
    return [record.id for section in pack.sections.values() for record in section.records()]


def test_without_links_the_manifest_is_replaced_first(catalogue, out, monkeypatch):
    """If publishing stops halfway, the manifest marks every file of the new catalogue as ours."""
    renamed = []
    monkeypatch.setattr(os, "symlink", refuse)
    after_each_rename(monkeypatch, renamed.append)
    publish(catalogue, Ledger(), out)
    assert renamed[0] == out / "manifest.json"
    assert sorted(renamed) == sorted(out.iterdir())
    assert ids_in(open_pack(out)) == ids_in(catalogue)


@pytest.mark.parametrize("has_links", [True, False])
def test_every_file_is_synced_before_any_is_replaced(catalogue, out, monkeypatch, has_links):
    synced, synced_at_rename = set(), []
    if not has_links:
        monkeypatch.setattr(os, "symlink", refuse)
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.add(os.fstat(descriptor).st_ino))
    after_each_rename(monkeypatch, lambda _: synced_at_rename.append(set(synced)))
    publish(catalogue, Ledger(), out)
    assert {path.stat().st_ino for path in out.iterdir()} <= synced_at_rename[0]


@pytest.mark.parametrize("is_first", [True, False])
def test_with_links_a_reader_always_sees_one_whole_catalogue(catalogue, out, monkeypatch, is_first):
    def visible():
        return {path.name: path.read_bytes() for path in out.iterdir() if path.is_file()}

    if is_first:
        shutil.rmtree(out)
        out.mkdir()
    old, seen = visible(), []
    after_each_rename(monkeypatch, lambda _: seen.append(visible()))
    publish(catalogue, Ledger(), out)
    assert (seen[0], seen[-1]) == (old, contents(out))
    assert all(each in (old, seen[-1]) for each in seen)
    assert not any(path.is_symlink() for path in out.iterdir())
    assert ids_in(open_pack(out)) == ids_in(catalogue)


def test_only_our_own_links_are_cleared_away(tmp_path):
    (tmp_path / "levels.json").symlink_to(f"{STAGING}/current/levels.json")
    (tmp_path / "mine").symlink_to("elsewhere/mine")
    check_destination(tmp_path, ["lots"])
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("name", ["manifest.json", "levels.json", "lots.parquet"])
def test_a_foreign_file_is_not_replaced(catalogue, tmp_path, name):
    write(tmp_path / name, "{}")
    with pytest.raises(InputError) as refusal:
        publish(catalogue, Ledger(), tmp_path)
    assert "another --out" in refusal.value.fix
    assert contents(tmp_path) == {name: b"{}"}


def test_a_folder_with_the_name_of_one_of_our_files_is_refused(out):
    (out / "levels.json").unlink()
    (out / "levels.json").mkdir()
    with pytest.raises(InputError):
        check_destination(out, ["lots"])


@pytest.mark.parametrize(
    ("present", "is_ours"),
    [
        ("lots.parquet", False),
        ("levels.json manifest.json levels.schema.json", False),
        ("lots.parquet manifest.json", True),
    ],
)
def test_a_damaged_catalogue_is_known_by_its_parquet(tmp_path, present, is_ours):
    for name in present.split():
        write(tmp_path / name, "{")
    assert is_catalogue_file(tmp_path / "levels.json") is is_ours


def test_a_catalogue_reserves_its_own_names_only(out):
    assert (is_catalogue_file(out / "LEVELS.json"), is_catalogue_file(out / "a.json")) == (
        True,
        False,
    )


def test_the_published_schema_describes_each_puzzle(catalogue, out):
    publish(catalogue, Ledger(), out)
    schema = json.loads((out / "levels.schema.json").read_text())
    assert {"lots", "tetravex"} <= schema["properties"].keys()
