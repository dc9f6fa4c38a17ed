"""Two git branches edit one pack, and one command mends the merge."""

import shutil
import subprocess

import pytest
from editing import EASY, OWN_LOTS, build_into, edit, ids
from helpers import levels, program, run, write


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
        return edit(self.pack, *arguments, extend=self.pack / "levels.json")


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
    assert "build --extend" in run("export", repository.pack).stderr
    assert repository.rebuild().exit_code == 0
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
