"""`audit --since` and `audit --no-twins`."""

import json

import pytest
from auditing import export_of, judged, reported, statuses_of
from helpers import LEVELS, PAR_2, PAR_15, PAR_51, STORED, run, write

import pipeline
from pipeline.jobs.audit.run import Gates

LOTS = LEVELS["lots"][:4]
SET = LEVELS["tetravex"][0]
NO_TWINS = Gates(no_twins=True)
LIKE_PAR_51 = PAR_51.replace("FF", "oo")


@pytest.fixture
def since(tmp_path):
    return Gates([str(write(tmp_path / "old.json", export_of(lots=LOTS[:3], tetravex=[SET])))])


def test_a_pack_that_only_grew_passes(since):
    assert statuses_of(text=export_of(lots=LOTS, tetravex=[SET]), gates=since) == ["ok"] * 5


def test_missing_and_moved_levels_are_named(since):
    text = export_of(lots=[LOTS[0], LOTS[2] | {"number": 2}])
    found = judged(text=text, gates=since)
    assert [(each["status"], each["id"]) for each in found] == [
        ("ok", LOTS[0]["id"]),
        ("moved", LOTS[2]["id"]),
        ("missing", LOTS[1]["id"]),
        ("missing", SET["id"]),
    ]
    report = reported(text=text, gates=since)
    assert report.exit_status == 1
    assert all(part in report.text for part in ("was easy:3", "is now easy:2", SET["id"]))


def test_a_level_in_another_tier_has_moved(since):
    tiers = LEVELS["tiers"] | {"lots": [*LEVELS["tiers"]["lots"], {"name": "new", "min_par": 1}]}
    text = export_of(lots=[*LOTS[:2], LOTS[2] | {"tier": "new"}], tetravex=[SET], tiers=tiers)
    assert statuses_of(text=text, gates=since) == ["ok", "ok", "moved", "ok"]


def test_a_dropped_level_is_named_and_passes(since):
    lots, dropped = [*LOTS[:2], LOTS[3] | {"number": 3}], [LOTS[2], LEVELS["lots"][9]]
    text = export_of(lots=lots, tetravex=[SET], dropped={"lots": dropped})
    report = reported(text=text, gates=since)
    assert report.exit_status == 0
    assert f"({LOTS[2]['id']}): dropped: it was easy:3" in report.text
    assert "4 levels: 4 ok; 1 more dropped" in report.text


def test_nothing_is_called_missing_if_the_new_pack_cannot_be_read(since, tmp_path):
    assert statuses_of(tmp_path / "absent.json", gates=since) == ["unreadable"]


def test_the_earlier_release_may_be_any_export_with_ids(tmp_path):
    for old in ("catalogue", "levels.csv", "levels.jsonl"):
        found = pipeline.audit(json.loads(export_of(lots=LOTS[:1])), since=STORED / old)
        assert "missing" in {each["status"] for each in found}
    with pytest.raises(pipeline.InputError, match="no id, tier and number"):
        pipeline.audit(PAR_2, since=write(tmp_path / "boards.txt", PAR_2))


def test_twins_fail_within_and_across_files_only_if_asked(tmp_path):
    first = write(tmp_path / "a.txt", f"{PAR_2}\n{PAR_51}")
    second = write(tmp_path / "b.txt", f"{PAR_15}\n{LIKE_PAR_51}\n{PAR_51}")
    found = judged(first, second, gates=NO_TWINS)
    assert [each["status"] for each in found] == ["ok", "ok", "ok", "twin", "duplicate"]
    assert found[3]["twin_of"] == f"{first}:2"
    assert statuses_of(text=f"{PAR_51}\n{LIKE_PAR_51}", gates=NO_TWINS) == ["ok", "twin"]
    assert statuses_of(text=f"{PAR_51}\n{LIKE_PAR_51}") == ["ok", "ok"]


def test_twins_by_play_are_found_on_boards_larger_than_ours():
    empty = ["o" * 9] * 6
    boards = ["/".join([top, "o" * 9, "AAooooooo", *empty]) for top in ("BBBoooooo", "oooooooCC")]
    assert [each["status"] for each in pipeline.audit(boards, no_twins=True)] == ["ok", "twin"]


def test_the_command_takes_both_gates(tmp_path, since):
    new = write(tmp_path / "new.txt", f"{PAR_51}\n{LIKE_PAR_51}")
    result = run("audit", new, "--since", *since.since, "--no-twins", "--workers", 1)
    assert (result.exit_code, "4 missing, 1 ok, 1 twin" in result.stdout) == (1, True)
    assert f"{new}:2: twin: it is a twin of {new}:1" in result.stdout
