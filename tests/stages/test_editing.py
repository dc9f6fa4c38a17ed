"""A pack's life: levels put in, thrown out, and taken out in parts."""

import json
import shutil
from collections import Counter

import jsonschema
import pandas as pd
import pytest
from helpers import (
    CATALOGUE,
    LEVELS,
    PAR_2,
    PAR_15,
    SMALL,
    STORED,
    UNSOLVABLE,
    build,
    contents,
    levels,
    manifest,
    rows_of,
    run,
    verdicts,
    write,
)
from samples import THEME
from twins import twin_pairs

import pipeline

KINDS = ("lots", "tetravex")
PAR_7 = "IIDDDoooooooAAoEBGoHoEBGCHooBoCHFFFo"
TILES = "0 1 2 3\n2 7 8 9\n4 5 6 1\n6 0 4 7\n"
LOT, SET = LEVELS["lots"][70], LEVELS["tetravex"][70]


class Pack:
    """Each step checks all that must hold after any."""

    def __init__(self, folder, source):
        self.folder, self.out, self.dropped = folder, shutil.copytree(source, folder / "out"), []

    def all(self):
        return [level for kind in KINDS for level in levels(self.out)[kind]]

    def step(self, *arguments, drop=()):
        before = self.all()
        places = "--extend", self.out, "--out", self.out, "--work", self.folder / "work"
        result = run("build", *places, "--workers", 1, *arguments)
        assert result.exit_code == 0, result.stderr
        after = self.all()
        self.dropped += drop
        for old in before:
            (new,) = (x for x in after if (x["id"][:3], x["tier"], x["number"]) == place(old))
            if old in drop:
                assert new["id"] != old["id"]
                assert (new.get("par"), new.get("grade")) == (old.get("par"), old.get("grade"))
            else:
                assert old.items() <= new.items()
        for (prefix, tier), count in Counter(place(x)[:2] for x in after).items():
            numbers = [x["number"] for x in after if place(x)[:2] == (prefix, tier)]
            assert numbers == [*range(1, count + 1)]
        assert not {x["id"] for x in self.dropped} & {x["id"] for x in after}
        gone = [x for x in self.dropped if "board" in x]
        for lot in (x for x in after if "board" in x and x["id"] not in {y["id"] for y in before}):
            assert not [old for old in gone if twin_pairs([old, lot])]
        assert run("audit", self.out, "--solver", "sweep", "--workers", 1).exit_code == 0
        return [x for x in after if x["id"] not in {old["id"] for old in before}]


def place(level):
    return level["id"][:3], level["tier"], level["number"]


def dropping(chosen):
    return [word for level in chosen for word in ("--drop", level["id"])]


def test_the_whole_story(tmp_path, small):
    pack = Pack(tmp_path, small)
    own = write(tmp_path / "own.txt", f"{PAR_7}\n{PAR_15}\n"), write(tmp_path / "set.txt", TILES)
    added = pack.step("--include", own[0], "--include", own[1])
    assert [(x["tier"], x["included"]) for x in added] == [
        ("easy", True),
        ("medium", True),
        ("easy", True),
    ]
    assert (added[0]["board"], added[0]["par"], added[0]["states"]) == (PAR_7, 7, 3006)
    assert [x == "o" for x in added[1]["board"]] == [x == "o" for x in PAR_15]
    assert added[2]["tiles"] == [list(map(int, row.split())) for row in TILES.splitlines()]

    five = [pack.all()[at] for at in (0, 2, 7, 11, -1)]
    listed = write(
        tmp_path / "ids.csv", "id,why\n" + "".join(f"{x['id']},dull\n" for x in five[1:])
    )
    assert len(pack.step("--drop", five[0]["id"], "--drop", listed, drop=five)) == 5

    bigger = write(tmp_path / "more.toml", SMALL.read_text().replace("count = ", "count = 1"))
    pack.step("--config", bigger)
    assert manifest(pack.out)["counts"] == {"lots": 41, "tetravex": 39}

    again = [x for x in pack.all() if place(x) in (place(five[0]), place(added[0]))]
    assert len(pack.step(*dropping(again), drop=again)) == 2
    remembered = [x["id"] for kind in KINDS for x in levels(pack.out)["dropped"][kind]]
    assert sorted(remembered) == sorted(x["id"] for x in pack.dropped)


def test_the_story_from_format_1_ends_in_format_1(tmp_path):
    pack = Pack(tmp_path, STORED / "catalogue")
    pack.step("--include", write(tmp_path / "own.txt", PAR_7))
    chosen = [pack.all()[0], pack.all()[-1]]
    pack.step(*dropping(chosen), drop=chosen)
    schema = json.loads((STORED / "catalogue" / "levels.schema.json").read_text())
    jsonschema.validate(levels(pack.out), schema)


def test_the_same_seed_does_not_bring_a_dropped_level_back(tmp_path, small):
    pack = Pack(tmp_path, small)
    everything = pack.all()[:5]
    pack.step(*dropping(everything), drop=everything)
    export = levels(pack.out)
    del export["lots"][:3]
    shutil.rmtree(pack.out)  # In place, the build would refuse to lose those three.
    cut = "--extend", write(tmp_path / "cut.json", json.dumps(export))
    assert (build(tmp_path, *cut).exit_code, build(tmp_path, *cut, "--force").exit_code) == (2, 0)
    assert [x["number"] for x in pack.all()[:5]] == [1, 2, 3, 4, 5]
    assert not {x["id"] for x in everything} & {x["id"] for x in pack.all()}


def test_an_included_level_counts_towards_its_tier(tmp_path, small):
    assert build(tmp_path, "--include", write(tmp_path / "own.txt", PAR_7)).exit_code == 0
    easy = [x for x in levels(tmp_path / "out")["lots"] if x["tier"] == "easy"]
    assert [(x["par"], x["included"]) for x in easy] == [(par, par == 7) for par in range(6, 11)]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (UNSOLVABLE, "no slides bring"),
        (PAR_2, "par 2 with 2 vehicles, which fits no tier"),
        (PAR_7.replace("IIDDDo", "IIoDDD"), "same state space as"),
        (None, "the same level as"),
    ],
)
def test_a_level_that_cannot_be_included_stops_the_build_by_name(tmp_path, small, board, cause):
    shutil.copytree(small, tmp_path / "out")
    board = board or levels(small)["lots"][0]["board"]
    own = write(tmp_path / "own.csv", f"name,board\ngood,{PAR_7}\nmine,{board}")
    result = build(tmp_path, "--extend", small, "--include", own)
    assert result.exit_code == 2
    assert "own.csv:3 (mine): cannot be included" in result.stderr
    assert cause in result.stderr
    assert contents(tmp_path / "out") == contents(small)


def test_an_unknown_id_is_not_dropped_in_silence(tmp_path, small):
    assert (
        "has no level 'lot-0' to drop"
        in build(tmp_path, "--extend", small, "--drop", "lot-0").stderr
    )
    assert "name it with --extend" in build(tmp_path, "--drop", "lot-0").stderr


def test_export_show_and_preview_share_their_filters():
    filters = "--par", "15-17", "--tag", "red_reverses", "--tier", "medium", "--kind", "lots"
    chosen = [x for x in LEVELS["lots"] if 15 <= x["par"] <= 17 and "red_reverses" in x["tags"]]
    assert 0 < len(chosen) < 18
    for command in (["export"], ["preview"], ["show", "--catalogue"], ["show"]):
        printed = run(*command, CATALOGUE, *filters).stdout
        assert [x for kind in KINDS for x in LEVELS[kind] if x["id"] in printed] == chosen
    assert "the tags are red_reverses" in run("export", CATALOGUE, "--tag", "red").stderr
    assert "write it as 15-24" in run("export", CATALOGUE, "--par", "24-15").stderr


def test_split(tmp_path):
    assert run("export", CATALOGUE, "--split", "-o", tmp_path / "a" / "b").exit_code == 0
    files = contents(tmp_path / "a" / "b")
    assert len(files) == 6
    assert json.loads(files["lots-hard.json"])["lots"] == LEVELS["lots"][120:]
    run("export", CATALOGUE, "--split", "--format", "lines", "-o", tmp_path / "lines")
    assert set(contents(tmp_path / "lines")) == {
        "lots-easy.txt",
        "lots-medium.txt",
        "lots-hard.txt",
    }


def test_flat_has_no_null_and_no_list_in_a_list_and_loses_nothing(tmp_path, small):
    def check(value, in_list=False):
        assert value is not None
        assert not (in_list and isinstance(value, list))
        for item in (
            value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
        ):
            check(item, isinstance(value, list))

    flat = run("export", small, "--format", "flat", "--theme", "colours").stdout
    check(json.loads(flat))
    assert run("audit", "-", input=flat).exit_code == 0
    again = run("export", write(tmp_path / "flat.json", flat)).stdout
    assert again == run("export", small, "--theme", "colours").stdout


@pytest.mark.parametrize("form", ["json", "flat", "jsonl", "csv"])
def test_show_and_preview_of_an_export_keep_its_places_solutions_and_theme(tmp_path, form):
    options = "--id", LOT["id"], "--id", SET["id"], "--theme", write(tmp_path / "words.csv", THEME)
    path = write(tmp_path / "part", run("export", CATALOGUE, "--format", form, *options).stdout)
    shown = run("show", path, "--solution").stdout
    assert shown == run("show", "--catalogue", CATALOGUE, "--solution", *options).stdout
    assert f"medium {LOT['number']} · par {LOT['par']}" in shown
    page = run("preview", path).stdout
    for row in run("export", CATALOGUE, *options).stdout.splitlines():
        assert '"id"' not in row or row.strip(" ,") in page


def test_solve_takes_an_id():
    (verdict,) = verdicts("solve", LOT["id"], "--catalogue", CATALOGUE)
    assert (verdict["id"], verdict["par"]) == (LOT["id"], LOT["par"])
    assert pipeline.solve(LOT["id"], catalogue=CATALOGUE, moves=verdict["solution"])["solved"]


def test_the_api_edits_a_pack(tmp_path):
    config = {"lots": {"tiers": {"easy": {"count": 3}}}, "tetravex": {"tiers": {}}}
    places = {"out": tmp_path / "out", "work": tmp_path / "work"}
    made = pipeline.build(config, include=[PAR_7], exclude=CATALOGUE / "lots.parquet", **places)
    assert (made["counts"]["lots"], made["excluded"]["lots"]) == (3, 160)
    first = levels(places["out"])["lots"][0]
    made = pipeline.build(extend=places["out"], drop=first["id"], **places)
    assert (made["counts"]["lots"], made["dropped"]["lots"]) == (
        3,
        [{key: first[key] for key in ("id", "tier", "number")}],
    )


def test_the_api_takes_levels_in_memory():
    frame = pd.read_parquet(CATALOGUE / "lots.parquet").head(2)
    found = pipeline.audit(frame, [LOT | {"par": 1}, PAR_2], SET, "\n".join(rows_of(PAR_7)))
    assert [each["status"] for each in found] == ["ok", "ok", "wrong_par", "ok", "ok", "ok"]
    for level in (LOT, SET, frame.iloc[0], PAR_2):
        assert pipeline.show(level, solution=True)._repr_svg_().startswith("<svg")
    assert f"medium {LOT['number']}" in pipeline.show(LOT["id"], catalogue=CATALOGUE)


@pytest.mark.parametrize(
    "call",
    [
        lambda: pipeline.build(7),
        lambda: pipeline.build({"sead": 1}),
        lambda: pipeline.build({"lots": {1: 2}}),
        lambda: pipeline.build(seed="1"),
        lambda: pipeline.build(out=None),
        lambda: pipeline.build(workers=-1),
        lambda: pipeline.build(drop=[7]),
        lambda: pipeline.audit(7),
        lambda: pipeline.audit(PAR_2, solver=["sweep"]),
        lambda: pipeline.solve(None),
        lambda: pipeline.solve(PAR_2, moves=7),
        lambda: pipeline.export(CATALOGUE, par="many"),
        lambda: pipeline.export(CATALOGUE, format=None),
        lambda: pipeline.export(CATALOGUE, kind=7),
        lambda: pipeline.show({"board": object()}),
    ],
)
def test_a_bad_argument_is_an_input_error(call):
    with pytest.raises(pipeline.InputError):
        call()
