"""The gate stops a finished pack that is not what its config asks for, whatever went wrong."""

import pytest
from helpers import ONLY_LOTS, build, write

from pipeline.stages import run
from pipeline.stages.climb import choosing

PATTERN = 'lots.tiers.t = { count = 2, pattern = ["7", "9"] }'
CROWDED = "lots = { width = 6, height = 4, min_vehicles = 4, tiers.t = { count = 12, min_par = 9"


def refusal(tmp_path, text):
    config = write(tmp_path / "c.toml", f"{ONLY_LOTS}{text}\n")
    result = build(tmp_path, config=config)
    assert (result.exit_code, (tmp_path / "out").exists()) == (1, False)
    return result.stderr


def spoil_the_bucket(monkeypatch, spoil):
    honest = run._STAGE_FUNCTIONS["bucket"]

    def bucket(job, verified):
        result = honest(job, verified)
        return result._replace(records=result.records and spoil(result.records))

    monkeypatch.setitem(run._STAGE_FUNCTIONS, "bucket", bucket)


def test_a_count(tmp_path, monkeypatch):
    spoil_the_bucket(monkeypatch, lambda records: records[1:])
    assert "lots.tiers.t has 1 levels, not 2" in refusal(tmp_path, PATTERN)


def test_a_pattern(tmp_path, monkeypatch):
    spoil_the_bucket(monkeypatch, lambda records: [x.at("t", 3 - x.number) for x in records])
    assert "does not fit the pattern" in refusal(tmp_path, PATTERN)


def test_a_quota(tmp_path, monkeypatch):
    spoil_the_bucket(
        monkeypatch, lambda records: [x._replace(draft=x.draft._replace(grade=9)) for x in records]
    )
    text = "lots.tiers.t = { count = 2, min_par = 9, distinct_pars = 2 }"
    assert "too few different pars" in refusal(tmp_path, text)


@pytest.mark.parametrize(
    "variety", ['twins = "allow", min_distance = 5', 'twins = "never", min_distance = 1']
)
def test_distance_and_twins(tmp_path, monkeypatch, variety):
    def take_without_ruling_out(choice, level):
        choice._is_out[level] = True

    monkeypatch.setattr(choosing.Choice, "_take", take_without_ruling_out)
    assert "is too like another level" in refusal(tmp_path, f"{CROWDED}, {variety} }} }}")
