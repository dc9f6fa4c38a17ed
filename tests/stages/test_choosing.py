"""Choosing, on made-up candidates. A candidate's board is a name, and the test lists its rivals."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from pipeline.contract.draft import Draft
from pipeline.contract.generator import NO_NUMBER, Constraints, LevelIndex, Quota, Tier, Variety
from pipeline.contract.packed import PackedRecord
from pipeline.core.values import Band, Size
from pipeline.stages.climb.candidates import Candidates
from pipeline.stages.climb.choosing import choose
from pipeline.stages.needs import Need

SIZE = Size(6, 6)
AVOID, NEVER, ALLOW = (Variety(1, twins) for twins in ("avoid", "never", "allow"))


def draft(word):
    """`a7` is the level a, of grade 7, and `a7/1` is in the variant 1."""
    name, _, variant = word.partition("/")
    return Draft(name[0], SIZE, int(name[1:]), variant=tuple(map(int, variant)), id=name[0])


def candidates(words, variety=AVOID, twins="", alike="", fixed="", dropped="", barred=""):
    class Index(LevelIndex):
        def __init__(self, min_distance):
            self.names = []

        def add(self, draft):
            self.names.append(draft.board)

        def look_alikes(self, draft, min_distance=None):
            return self._paired(draft.board, alike)

        def twins(self, draft):
            return self._paired(draft.board, twins)

        def _paired(self, name, pairs):
            pairs = list(map(set, pairs.split()))
            return [at for at, other in enumerate(self.names) if {name, other} in pairs]

    found = Candidates(Index, set(barred))
    for word in fixed.split():
        found.fix(draft(word), variety)
    for word in dropped.split():
        found.fix(draft(word), variety, is_dropped=True)
    for word in words.split():
        found.add(draft(word), Constraints(), variety)
    return found


def need(count, *bands, variety=AVOID, hardest=False, total=None, **fields):
    quotas = [Quota(SIZE, low, high, count, **fields) for low, high in bands or [(1, 99)]]
    tier = Tier("t", total or count, Band(1), (), hardest=hardest, variety=variety)
    return Need(tier, quotas, [NO_NUMBER] * count)


def chosen(found, *needs, held=""):
    records = [PackedRecord("", "t", 1, False, draft(word), "") for word in held.split()]
    picks = choose(found, needs, records).picks
    return ["".join(sorted(found.drafts[x].board for x in picks[each])) for each in needs]


def test_the_candidate_that_rules_out_least_is_taken():
    assert chosen(candidates("a5 b5 c5", twins="ab", alike="ac"), need(2)) == ["bc"]


def test_rivals_that_are_out_already_do_not_count_against_a_candidate():
    found = candidates("a5 b5 c5 d1 e1", fixed="f9", twins="ab ac bd be", alike="fd fe")
    assert chosen(found, need(1, (5, 5))) == ["b"]


def test_the_first_need_has_the_first_choice():
    found = candidates("a5 b9", alike="ab")
    assert chosen(found, need(1, (9, 9)), need(1, (5, 5))) == ["b", ""]


def test_no_need_settles_for_less_at_the_cost_of_anothers_first_wish():
    found = candidates("a6 b7")
    assert chosen(found, need(1, (5, 5), (5, 7)), need(1, (6, 6), (5, 7))) == ["b", "a"]


def test_twins_are_taken_last_and_then_the_fewest():
    found = candidates("a5 b5 c5", fixed="x1 y1", twins="ax ay bx")
    assert [chosen(found, need(count)) for count in (1, 2, 3)] == [["c"], ["bc"], ["abc"]]


def test_each_policy_on_twins():
    for variety, expected in ((NEVER, "a"), (AVOID, "ab"), (ALLOW, "ab")):
        assert chosen(candidates("a5 b5", variety, twins="ab"), need(2, variety=variety)) == [
            expected
        ]


def test_a_dropped_levels_twin_stays_out_even_where_twins_are_allowed():
    found = candidates("a5 b5", ALLOW, dropped="x5", twins="ax")
    assert chosen(found, need(2, variety=ALLOW)) == ["b"]


def test_a_dropped_level_that_is_known_only_by_its_id_stays_out():
    assert chosen(candidates("a5 b5", barred="a"), need(2)) == ["b"]


def test_a_candidate_serves_only_the_variety_that_it_was_found_for():
    assert chosen(candidates("a5", ALLOW), need(1)) == [""]


def test_a_tier_of_the_hardest_takes_the_hardest_whatever_they_rule_out():
    found = candidates("a5 b9 c8 d8 e7", alike="bc bd")
    assert chosen(found, need(2, hardest=True)) == ["be"]


def test_grades_that_the_tier_has_fewest_of_are_preferred():
    assert chosen(candidates("a5 b5 c6 d7"), need(2), held="x5") == ["cd"]


def test_distinct_grades_must_be_new_until_there_are_enough():
    assert chosen(candidates("a5 b5 c6"), need(3, distinct=True)) == ["ac"]
    three = need(3, distinct=True)
    two = replace(three, quotas=[replace(three.quotas[0], count=2)])
    assert chosen(candidates("a5 b5 c6"), two) == ["abc"]


def test_frames_are_mixed_evenly_and_an_uneven_mix_ranks_lower():
    mixed = need(4, variants=((1,), (2,)))
    assert chosen(candidates("a5/1 b5/1 c5/1 d5/1 e5/2 f5/2"), mixed) == ["abef"]
    choice = choose(candidates("a5/1 b5/1 c5/1 e5/2"), [mixed], [])
    assert sorted(choice.picks[mixed].values()) == [0, 0, 0, 1]
    assert [frame.variant for frame in choice.frames[mixed]] == [(2,)]


PAIRS = st.lists(st.text("abcdefgh", min_size=2, max_size=2).filter(lambda x: x[0] != x[1]))


@given(PAIRS, PAIRS, st.integers(1, 8))
def test_no_two_picks_are_rivals_and_a_short_need_has_left_nothing_free(twins, alike, count):
    words = " ".join(f"{name}{at % 3 + 1}" for at, name in enumerate("abcdefgh"))
    found = candidates(words, NEVER, " ".join(twins), " ".join(alike))
    (picks,) = chosen(found, need(count, variety=NEVER))
    rivals = list(map(set, twins + alike))
    assert not any(pair <= set(picks) for pair in rivals)
    free = [x for x in "abcdefgh" if x not in picks and all({x, y} not in rivals for y in picks)]
    assert len(picks) == count or not free
    assert chosen(found, need(count, variety=NEVER)) == [picks]
