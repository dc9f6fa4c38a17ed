"""A tier that cannot fill is told everything at once, so that following the advice builds."""

import re
import tomllib

import pytest

import pipeline

FOUR, FIVE = {"width": 4, "height": 4}, {"width": 5, "height": 5}
QUICK_CASES = [
    ({}, "tutorial", {"count": 12, "min_par": 2, "max_par": 5}),
    ({}, "tutorial", {"count": 8, "pattern": ["3-4"]}),
    ({}, "tutorial", {"count": 4, "min_par": 2, "max_par": 3, "max_vehicles": 3}),
    (FOUR, "easy", {"count": 10}),
    (FIVE, "medium", {"count": 20}),
]
SLOW_CASES = [
    ({"exit_row": 2}, "tutorial", {"count": 12, "min_par": 3, "max_par": 5}),
    ({"walls": 2}, "tutorial", {"count": 6, "min_par": 3, "max_par": 5}),
    (FOUR, "easy", {"count": 60}),
    (FOUR, "hard", {"count": 5}),
    (FOUR, "own", {"count": 30, "pattern": ["3-4", "6-9", "12-"]}),
    (FIVE, "tutorial", {"count": 20, "min_par": 2, "max_par": 5}),
    (FIVE, "easy", {"count": 60, "twins": "never"}),
    (FIVE, "hard", {"count": 40, "at_least": [{"count": 10, "min_par": 41}]}),
    ({"width": 6, "height": 5}, "medium", {"count": 300}),
]


@pytest.mark.parametrize(
    ("board", "name", "tier"),
    [*QUICK_CASES, *(pytest.param(*case, marks=pytest.mark.slow) for case in SLOW_CASES)],
    ids=str,
)
def test_following_the_advice_builds(tmp_path, board, name, tier):
    def build(own):
        config = {"lots": board | {"tiers": {name: own}}, "tetravex": {"tiers": {}}}
        return pipeline.build(config, out=tmp_path / "out", work=tmp_path / "work")

    with pytest.raises(pipeline.LevelsmithError) as refusal:
        build(tier)
    advised = tier
    for settings in re.findall(
        rf"in \[lots.tiers.{name}\], set (.*?)(?:;|\.?$)", str(refusal.value), re.M
    ):
        advised = advised | tomllib.loads(f"tier = {{ {settings} }}")["tier"]
    assert advised != tier, refusal.value
    assert build(advised)["counts"]["lots"] == advised["count"]
