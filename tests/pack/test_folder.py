"""A catalogue folder's files must agree with each other."""

import json
import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from auditing import judged, passes
from helpers import STORED, levels, run, write

import pipeline


def edit_json(name, change):
    def edit(folder):
        value = json.loads((folder / name).read_text())
        change(value)
        write(folder / name, json.dumps(value))

    return edit


def swap_parquet(folder):
    lots, sets = (folder / "lots.parquet").read_bytes(), (folder / "tetravex.parquet").read_bytes()
    (folder / "lots.parquet").write_bytes(sets)
    (folder / "tetravex.parquet").write_bytes(lots)


@pytest.mark.parametrize("old", [False, True])
@pytest.mark.parametrize(
    "edit",
    [
        swap_parquet,
        edit_json("manifest.json", lambda x: x["counts"].update(lots=99)),
        edit_json("manifest.json", lambda x: x["counts"].pop("tetravex")),
        edit_json(
            "manifest.json", lambda x: x["config"]["lots"]["tiers"]["easy"].update(max_par=11)
        ),
        edit_json("manifest.json", lambda x: x["config"]["lots"]["tiers"]["easy"].update(count=99)),
        edit_json("manifest.json", lambda x: x.update(seed=99)),
        edit_json("levels.json", lambda x: x["tiers"]["lots"][0].update(max_par=11)),
        edit_json("levels.json", lambda x: x.pop("tiers")),
        edit_json("levels.json", lambda x: x.pop("format")),
        edit_json("levels.schema.json", lambda x: x.pop("required")),
        lambda folder: (folder / "levels.schema.json").unlink(),
    ],
)
def test_a_folders_files_must_agree(tmp_path, small, edit, old):
    folder = shutil.copytree(STORED / "catalogue" if old else small, tmp_path / "pack")
    edit(folder)
    assert not passes(folder)


@pytest.mark.parametrize("old", [False, True])
def test_a_folders_copy_passes_until_it_is_edited(tmp_path, small, old):
    folder = shutil.copytree(STORED / "catalogue" if old else small, tmp_path / "pack")
    assert run("audit", folder, "--workers", 1).exit_code == 0
    swap_parquet(folder)
    assert run("audit", folder, "--workers", 1).exit_code != 0


def test_a_catalogue_folder_whose_parquet_was_edited(tmp_path, small):
    folder = shutil.copytree(small, tmp_path / "edited")
    table = pq.read_table(folder / "lots.parquet")
    rows = table.to_pylist()
    rows[0]["par"] += 1
    pq.write_table(pa.Table.from_pylist(rows, table.schema), folder / "lots.parquet")
    assert judged(folder / "lots.parquet")[0]["status"] == "wrong_par"
    assert {"wrong_par", "wrong_digest"} <= {each["status"] for each in pipeline.audit(folder)}
    assert run("export", folder).exit_code == 2


def test_a_catalogue_folder_whose_json_was_edited(tmp_path, small):
    folder = shutil.copytree(small, tmp_path / "edited")
    edited = levels(folder)
    edited["lots"][0]["par"] += 1
    write(folder / "levels.json", json.dumps(edited))
    result = run("audit", folder)
    assert (result.exit_code, "wrong_par" in result.stdout) == (1, True)
