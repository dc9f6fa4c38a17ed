"""Two git branches edit one pack, and one command mends the merge."""

import re
import shutil
import subprocess

import pytest
from editing import EASY, OWN_LOTS, build_into, edit, ids
from helpers import contents, levels, program, run, write


class Repository:
    def __init__(self, folder):
        self.folder, self.pack = folder, folder / "pack"

    def git(self, *arguments, check=True):
        settings = "-c", "user.name=test", "-c", "user.email=test@example.com"
        command = [program("git"), *settings, *arguments]
        return subprocess.run(command, cwd=self.folder, check=check, capture_output=True)

    def commit(self):
        self.git("add", "pack")
        self.git("commit", "--message", "Edit the pack")

    def merge(self, ours, theirs, style="merge"):
        """Make each edit on a branch of its own, and merge. Returns the ids on each branch."""
        found = []
        for branch, arguments in (("theirs", theirs), ("ours", ours)):
            self.git("checkout", "-b", branch, "start")
            assert edit(self.pack, *arguments).exit_code == 0
            self.commit()
            found.append(ids(self.pack))
        self.git("-c", f"merge.conflictStyle={style}", "merge", "theirs", check=False)
        return found[::-1]

    def rebuild(self, *arguments):
        return edit(self.pack, *arguments)


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    repository = Repository(tmp_path_factory.mktemp("repository"))
    config = write(repository.folder / "easy.toml", EASY + "lots.tiers.more = {count=0, min_par=6}")
    assert build_into(repository.pack, "--config", config).exit_code == 0
    repository.git("init", "--initial-branch", "start")
    repository.commit()
    return repository.folder


@pytest.fixture
def repository(started, tmp_path):
    return Repository(shutil.copytree(started, tmp_path / "repository"))


@pytest.mark.parametrize("style", ["merge", "diff3"])
@pytest.mark.parametrize("other", [2, 5])
def test_both_branches_drops_hold(repository, other, style):
    before = ids(repository.pack)
    ours, theirs = repository.merge(["--drop", "easy:1"], ["--drop", f"easy:{other}"], style)
    assert "levelsmith edit" in run("export", repository.pack).stderr
    assert edit(repository.pack, extend=repository.pack / "levels.json").exit_code == 0
    assert ids(repository.pack) == [ours[0], *theirs[1:]]
    dropped = levels(repository.pack)["dropped"]["lots"]
    assert {each["id"] for each in dropped} == {before[0], before[other - 1]}
    assert run("audit", repository.pack, "--workers", 1).exit_code == 0


def test_both_branches_own_levels_and_exclusions_hold(repository):
    deck = write(repository.folder / "deck.txt", OWN_LOTS[9])
    ours, theirs = repository.merge(
        ["--include", OWN_LOTS[6]], ["--include", OWN_LOTS[7], "--exclude", deck]
    )
    assert repository.rebuild().exit_code == 0
    assert ids(repository.pack) == [*ours, theirs[-1]]
    assert "is excluded" in edit(repository.pack, "--include", deck).stderr
    assert run("audit", repository.pack, "--workers", 1).exit_code == 0


def test_a_level_that_both_branches_made_is_named_by_its_two_places(repository):
    own = "--include", OWN_LOTS[7]
    ours, _ = repository.merge(["--drop", "easy:1", *own], ["--drop", "easy:4", *own])
    refused = repository.rebuild()
    assert (refused.exit_code, "easy:1" in refused.stderr, "easy:4" in refused.stderr) == (
        2,
        True,
        True,
    )
    assert repository.rebuild("--drop", "easy:4").exit_code == 0
    assert (ids(repository.pack)[0], len(set(ids(repository.pack)))) == (ours[0], 5)
    assert run("audit", repository.pack, "--workers", 1).exit_code == 0


SWAP = "--move", "easy:1", "easy:2"


@pytest.mark.parametrize("is_ours", [True, False])
def test_a_swap_holds_though_the_other_branch_dropped_one_of_the_two(repository, is_ours):
    edits = [SWAP, ("--drop", "easy:1")]
    swapped, replaced = (
        repository.merge(*edits) if is_ours else repository.merge(*edits[::-1])[::-1]
    )
    said = repository.rebuild().stderr
    assert ids(repository.pack) == [swapped[0], replaced[0], *swapped[2:]]
    swapping, dropping = ("this branch", "the other") if is_ours else ("the other", "this branch")
    assert f"against {swapping}: 1 level added: easy:2 {replaced[0]}" in said
    assert f"against {dropping}: 2 levels moved" in said


@pytest.mark.parametrize("is_ours", [True, False])
def test_an_own_lot_keeps_the_place_that_the_other_branch_refilled(repository, is_ours):
    edits = [("--put", "easy:2", OWN_LOTS[7]), ("--drop", "easy:2")]
    put, _ = repository.merge(*edits) if is_ours else repository.merge(*edits[::-1])[::-1]
    assert repository.rebuild().exit_code == 0
    assert ids(repository.pack) == put


def test_a_merge_generates_nothing_when_both_branches_remove(repository):
    before = ids(repository.pack)
    repository.merge(["--remove", "easy:1"], ["--remove", "easy:4"])
    assert repository.rebuild().exit_code == edit(repository.pack).exit_code == 0
    assert ids(repository.pack) == [before[1], before[2], before[4]]
    assert run("audit", repository.pack, "--workers", 1).exit_code == 0


def test_separate_swaps_hold_and_so_does_a_drop_in_a_renamed_tier(repository):
    before = ids(repository.pack)
    repository.merge(SWAP, ["--move", "easy:4", "easy:5"])
    assert repository.rebuild().exit_code == 0
    assert ids(repository.pack) == [before[at] for at in (1, 0, 2, 4, 3)]
    repository.commit()
    repository.git("checkout", "-B", "start")
    repository.git("branch", "--delete", "--force", "ours", "theirs")
    _, theirs = repository.merge(["--rename", "easy", "first"], ["--drop", "easy:3"])
    assert repository.rebuild().exit_code == 0
    lots = levels(repository.pack)["lots"]
    assert [(lot["tier"], lot["id"]) for lot in lots] == [("first", name) for name in theirs]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["--put", "easy:2", OWN_LOTS[7]], ["--put", "easy:2", OWN_LOTS[6]]),
        (["--remove", "easy:2"], ["--drop", "easy:2"]),
        (SWAP, ["--move", "easy:1", "easy:4"]),
        (["--rename", "easy", "one"], ["--rename", "easy", "two"]),
        (["--rename", "easy", "one"], ["--include", OWN_LOTS[7]]),
    ],
)
def test_a_true_conflict_stops_and_its_advice_takes_one_side(repository, ours, theirs):
    _, their_ids = repository.merge(ours, theirs)
    before, refused = contents(repository.pack), repository.rebuild()
    assert (refused.exit_code, contents(repository.pack)) == (2, before)
    _, take_theirs = re.findall("`git (.*?)`", refused.stderr)
    repository.git(*take_theirs.split())
    assert (ids(repository.pack), edit(repository.pack).exit_code) == (their_ids, 0)


def test_a_conflict_that_was_committed_is_refused(repository):
    repository.merge(["--drop", "easy:1"], ["--drop", "easy:2"])
    repository.commit()
    refused = repository.rebuild()
    assert (refused.exit_code, "no merge is under way" in refused.stderr) == (2, True)
