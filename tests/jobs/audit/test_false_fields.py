"""No field of an export is taken on trust."""

import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from auditing import passes, statuses_of
from helpers import CATALOGUE, LEVELS, build, run, write
from hypothesis import given, reject, settings
from hypothesis import strategies as st

LOT = next(x for x in LEVELS["lots"] if len(x["tags"]) > 2 and x["states"] < 2000)
SET = next(
    x for x in LEVELS["tetravex"] if x["width"] == 3 and any(y["steps"] for y in x["chains"])
)
CHAINS = SET["chains"]


def altered(draw, value):
    """Another value in the place of one, or of one of its parts."""
    if isinstance(value, dict) and draw(st.integers(0, 9)):
        key = draw(st.sampled_from(sorted(value)))
        return value | {key: altered(draw, value[key])}
    if isinstance(value, list) and value and draw(st.integers(0, 3)):
        at = draw(st.integers(0, len(value) - 1))
        return [*value[:at], altered(draw, value[at]), *value[at + 1 :]]
    if isinstance(value, list):
        options = [[], value[:-1], [*value, *value[-1:]]]
    elif isinstance(value, int):
        options = [value + 1, value - 1, value + 7]
    else:
        options = [f"{value}x", f"{value}"[:-1], f"{value}"[::-1], "easy", "north", "trial"]
    return draw(st.sampled_from([each for each in [*options, None] if each != value]))


def still_true(field, old, new):
    """Only these can change and still be right, or leave a claim out and make no other."""
    if field == "number":
        return isinstance(new, int) and new > 0
    if field == "hints" and new and len(new) == len(old) and {*map(type, new)} == {dict}:
        # Another true deduction may do as well, but no tile can be laid in another place.
        return [x for x in new if x and "only" in str(x["rule"])] == [
            x for x in old if "only" in x["rule"]
        ] and all(x and None not in (x["rule"], x["tiles"]) for x in new)
    if field == "chains" and new and len(new) == len(old) and {*map(type, new)} == {dict}:
        # A dead end may show in two places. The referee's own tests cover that.
        return [x | {"stuck_cell": 0, "stuck_tile": 0} for x in new] == [
            x | {"stuck_cell": 0, "stuck_tile": 0} for x in old
        ] and all([x["stuck_cell"], x["stuck_tile"]].count(None) == 1 for x in new)
    return False


@pytest.fixture(scope="module")
def exported():
    chosen = "--id", LOT["id"], "--id", SET["id"], "--theme", "colours"
    forms = ("json", "flat", "jsonl", "csv")
    return {form: run("export", CATALOGUE, "--format", form, *chosen).stdout for form in forms}


@settings(max_examples=400)
@given(st.data())
def test_any_change_to_any_field_fails_unless_the_level_is_still_true(exported, tmp_path, data):
    form = data.draw(st.sampled_from([*exported, "lines", "parquet"]))
    at = 0 if form == "lines" else data.draw(st.integers(0, 1))
    kind, path, text = ("lots", "tetravex")[at], tmp_path / "levels", exported.get(form)
    if form in ("json", "flat"):
        whole = json.loads(text)
        rows = [whole["lots"][0], whole["tetravex"][0]]
    elif form == "jsonl":
        rows = list(map(json.loads, text.splitlines()))
    elif form == "csv":
        rows = list(csv.DictReader(io.StringIO(text)))
    else:
        rows = [
            {key: LOT[key] for key in ("par", "board", "states")} if form == "lines" else dict(LOT),
            dict(SET),
        ]
    row = rows[at]
    field = data.draw(
        st.sampled_from(sorted(key for key in row if row[key] and key not in ("revision", "pairs")))
    )
    old = int(row[field]) if form == "csv" and row[field].isdigit() else row[field]
    new = row[field] = altered(data.draw, old)
    if form == "parquet":
        table = pq.read_table(CATALOGUE / f"{kind}.parquet")
        try:
            pq.write_table(table.from_pylist([row], table.schema), path)
        except pa.ArrowException:  # Parquet cannot hold a value of another type.
            reject()
    elif form == "csv":
        with path.open("w") as file:
            csv.writer(file).writerows([rows[0], *(each.values() for each in rows)])
    elif form == "lines":
        write(path, " ".join(map(str, row.values())))
    else:
        write(path, "\n".join(map(json.dumps, rows if form == "jsonl" else [whole])))
    is_true = still_true(field, old, new) or (field, form) == ("symbols", "parquet")
    is_true |= (field, form) == ("tags", "csv") and sorted(str(new).split()) == sorted(old.split())
    is_true |= (field, new) == ("kind", None)
    assert is_true or not passes(path), (field, old, new)


@pytest.mark.parametrize(
    ("level", "change", "status"),
    [
        (LOT, {"tags": LOT["tags"][:-1]}, "wrong_tags"),
        (LOT, {"tags": [*LOT["tags"], "fun"]}, "wrong_tags"),
        (LOT, {"states": LOT["states"] + 1}, "wrong_states"),
        (LOT, {"par": None}, "invalid"),
        (SET, {"hints": []}, "wrong_hints"),
        (SET, {"hints": [x for x in SET["hints"] if x["rule"] != "trial"]}, "wrong_hints"),
        (
            SET,
            {"hints": [x | {"tiles": [(x["tiles"][0] + 1) % 9]} for x in SET["hints"]]},
            "wrong_hints",
        ),
        (
            SET,
            {"hints": [x | {"side": "north"} if x["side"] else x for x in SET["hints"]]},
            "wrong_hints",
        ),
        (SET, {"chains": []}, "wrong_hints"),
        (SET, {"chains": [x | {"stuck_cell": 0, "stuck_tile": 0} for x in CHAINS]}, "wrong_hints"),
        (SET, {"chains": [x | {"steps": []} for x in CHAINS]}, "wrong_hints"),
        (SET, {"effort": SET["effort"] + 1}, "wrong_effort"),
        (SET, {"symbols": 27}, "wrong_symbols"),
        (SET, {"faces": [["a"] * 4] * 9}, "wrong_faces"),
    ],
)
def test_audit_and_extend_both_refuse_a_false_field(tmp_path, level, change, status):
    kind = "lots" if level is LOT else "tetravex"
    export = LEVELS | {"lots": [], "tetravex": [], kind: [level | change]}
    path = write(tmp_path / "pack.json", json.dumps(export))
    assert statuses_of(path) == [status]
    if "faces" not in change:  # A catalogue holds no faces.
        tiers = f"{{ {level['tier']}.count = 1 }}"
        config = "".join(
            f"{k}.tiers = {tiers if k == kind else '{}'}\n" for k in ("lots", "tetravex")
        )
        result = build(tmp_path, "--extend", path, config=write(tmp_path / "c.toml", config))
        assert (result.exit_code != 0, level["id"] in result.stderr) == (True, True)


def test_a_doubled_number():
    first, second = LEVELS["lots"][:2]
    export = LEVELS | {"lots": [first, second | {"number": 1}], "tetravex": []}
    assert statuses_of(text=json.dumps(export)) == ["ok", "wrong_number"]
