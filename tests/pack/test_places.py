"""Naming a level as `tier:number`."""

from dataclasses import replace

import pytest
from helpers import with_records

from pipeline.core.errors import InputError
from pipeline.pack.places import id_named, is_place
from pipeline.sources import open_pack


@pytest.fixture(scope="module")
def pack(small):
    return open_pack(small)


def id_at(pack, kind, tier, number):
    records = pack.sections[kind].records()
    return next(each.id for each in records if (each.tier, each.number) == (tier, number))


def with_easy_lots_called(pack, name):
    lots = pack.sections["lots"]
    records = [each.changed(tier=name) for each in lots.records() if each.tier == "easy"]
    renamed = with_records(lots, records, bands={name: lots.bands["easy"]})
    return replace(pack, sections={**pack.sections, "lots": renamed})


def test_a_place_that_both_puzzles_have_is_the_lot_and_the_choice_is_said(pack, caplog):
    assert id_named(pack, "easy:2") == id_at(pack, "lots", "easy", 2)
    assert "write tetravex:easy:2" in caplog.text


@pytest.mark.parametrize("kind", ["lots", "tetravex"])
def test_a_kind_or_a_prefix_leaves_no_choice(pack, caplog, kind):
    wanted = id_at(pack, kind, "easy", 2)
    assert id_named(pack, "easy:2", kind) == id_named(pack, f"{kind}:easy:2") == wanted
    assert not caplog.text


@pytest.mark.parametrize("name", ["World 1: The Docks", "zone:2", "tetravex:warm up", "100%s"])
def test_a_tier_may_have_any_name(pack, caplog, name):
    renamed, wanted = with_easy_lots_called(pack, name), id_at(pack, "lots", "easy", 2)
    assert id_named(renamed, f"{name}:2") == id_named(renamed, f"lots:{name}:2") == wanted
    assert id_named(renamed, "easy:2") == id_at(pack, "tetravex", "easy", 2)
    assert not caplog.text


def test_an_id_stays_as_it_is(pack):
    assert id_named(pack, "lot-0123456789ab") == "lot-0123456789ab"


@pytest.mark.parametrize(
    ("name", "message"),
    [("easy:0", "run from 1 to"), ("easy:999", "run from 1 to"), ("Easy:1", "are lots:easy, ")],
)
def test_a_place_that_is_not_there_is_refused(pack, name, message):
    with pytest.raises(InputError, match=message):
        id_named(pack, name)


def test_a_file_of_that_name_is_no_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hard:3").touch()
    assert is_place("hard:4")
    assert not any(map(is_place, ["hard:3", "hard", "hard:", ":3", "hard:3.txt"]))
