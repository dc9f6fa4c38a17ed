"""What an audit checks of a pack as a whole, and the claims that only a pack's rows make."""

import json
from dataclasses import replace

import pytest
from auditing import export_of, passes, statuses_of
from helpers import LEVELS, STORED, write

import pipeline
from pipeline.contract.entry import ReadOptions
from pipeline.pack.ledger import Ledger
from pipeline.pack.publish import publish
from pipeline.sources import open_pack, read_source

FIRST, SECOND, THIRD = LEVELS["lots"][:3]
MEDIUM = next(lot for lot in LEVELS["lots"] if lot["tier"] == "medium")
HARD_SET = next(each for each in LEVELS["tetravex"] if each["chains"])


@pytest.mark.parametrize(
    ("dropped", "faults"),
    [
        (SECOND, []),
        (SECOND | {"tier": "hard", "number": 1}, []),
        (SECOND | {"tier": "gone"}, []),
        (FIRST, ["wrong_dropped"]),
    ],
)
def test_dropped_levels_must_not_be_live_and_are_not_counted(dropped, faults):
    text = export_of(lots=[FIRST], dropped={"lots": [dropped]})
    assert statuses_of(text=text) == ["ok", *faults]


def test_only_an_audit_reads_dropped_levels(tmp_path):
    path = write(tmp_path / "a.json", export_of(lots=[FIRST], dropped={"lots": [SECOND]}))
    assert [entry.claims.id for entry in read_source(str(path), ReadOptions())] == [FIRST["id"]]


@pytest.mark.parametrize(
    ("lots", "statuses"),
    [
        ([FIRST, THIRD, MEDIUM], ["ok", "ok", "ok"]),
        ([SECOND, FIRST, THIRD], ["ok", "wrong_order", "ok"]),
        ([MEDIUM, SECOND, THIRD], ["ok", "wrong_order", "ok"]),
    ],
)
def test_rows_come_in_order_of_tier_and_number(tmp_path, lots, statuses):
    path = write(tmp_path / "a.json", export_of(lots=lots))
    assert statuses_of(path) == statuses
    assert passes(text=pipeline.export(path))


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (
            lambda pack: replace(
                pack, sections=pack.sections | {"lots": pack.sections["lots"].only([1, 0])}
            ),
            "wrong_order",
        ),
        (
            lambda pack: replace(pack, dropped={"lots": [next(pack.sections["lots"].rows())]}),
            "wrong_dropped",
        ),
    ],
)
def test_a_folder_whose_files_agree_is_checked_alike(tmp_path, change, status):
    pack = change(open_pack(STORED / "catalogue"))
    ledger = Ledger(dropped={kind: tuple(rows) for kind, rows in pack.dropped.items()})
    publish(replace(pack, kept_out=ledger.marks()), ledger, tmp_path)
    assert set(statuses_of(tmp_path)) == {"ok", status}


@pytest.mark.parametrize(("revision", "status"), [(1, "ok"), (2, "wrong_hints")])
def test_a_hard_set_needs_chains_from_revision_2(revision, status):
    row = {name: value for name, value in HARD_SET.items() if name != "chains"}
    assert statuses_of(text=export_of(tetravex=[row], revision=revision)) == [status]


def test_only_other_peoples_solutions_may_be_in_lower_case():
    lower = {"solution": [move.lower() for move in FIRST["solution"]]}
    assert statuses_of(text=export_of(lots=[FIRST | lower])) == ["wrong_solution"]
    assert statuses_of(text=json.dumps(FIRST | lower)) == ["wrong_solution"]
    assert statuses_of(text=json.dumps({"board": FIRST["board"]} | lower)) == ["ok"]
