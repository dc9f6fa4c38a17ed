"""Random sequences of builds, edits and copies, against a plain list model of the pack."""

import json
import random
import shutil
from dataclasses import dataclass, field, replace

import pytest
from auditing import passes
from editing import EASY, OWN_LOTS, build_into, edit, ids
from helpers import contents, levels, write

import pipeline
from pipeline.contract.draft import Draft
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.cards import is_card

STEPS = 20
NEW = "a new level"


@dataclass(frozen=True)
class Expected:
    """What the test itself knows of a pack or an export."""

    order: tuple = (NEW,) * 5
    tier: str = "easy"
    dropped: dict = field(default_factory=dict)
    """The board of each dropped level, by id."""
    excluded: frozenset = frozenset()
    is_edited: bool = False
    is_sound: bool = True
    """Whether it is a folder with its own ledger, so that nothing stands in the way of an edit."""


class Studio:
    def __init__(self, folder, seed):
        self.folder, self.rng = folder, random.Random(seed)
        self.config = write(folder / "easy.toml", EASY)
        self.known, self.decks, self.made, self.edits = {}, {}, 0, 0
        self.build(folder / "pack")

    def new_path(self, stem):
        self.made += 1
        return self.folder / f"private-{stem}{self.made}"

    def folders(self):
        return [path for path in self.known if path.is_dir()]

    def step(self):
        actions = [self.build, self.copy, self.copy_visible, self.export, self.move_a_deck]
        self.rng.choice(actions + [self.edit] * 7)(self.rng.choice(self.folders()))

    def copy(self, pack):
        self.known[shutil.copytree(pack, self.new_path("copy"))] = self.known[pack]

    def copy_visible(self, pack):
        """As `cp pack/* target/` does, into a new folder or over another pack."""
        target = self.rng.choice([self.new_path("copy"), *(x for x in self.folders() if x != pack)])
        shutil.copytree(pack, target, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
        self.known[target] = replace(self.known[pack], is_sound=False)

    def export(self, pack):
        text = pipeline.export(pack, format=self.rng.choice(["json", "jsonl", "csv", "flat"]))
        self.known[write(self.new_path("export"), text)] = replace(self.known[pack], is_sound=False)

    def move_a_deck(self, _):
        for path in list(self.decks)[:1]:
            self.decks[path.rename(self.new_path("deck"))] = self.decks.pop(path)

    def build(self, out):
        options = "--seed", self.rng.randrange(3), "--config", self.config
        self.run(out, lambda: build_into(out, *options), Expected())

    def change(self, source, verbs):
        """Choose a change. Return its options, what it should leave, and whether it must work."""
        was, rng, verb = self.known[source], self.rng, self.rng.choice(verbs)
        order, dropped, tier = list(was.order), dict(was.dropped), was.tier
        at, to = rng.randrange(len(order)), rng.randrange(len(order))
        place, own = f"{tier}:{at + 1}", rng.choice(list(OWN_LOTS.values()))
        own_id = pipeline.solve(own)["id"]
        is_free = own_id not in (*order, *was.excluded)
        if verb in ("drop", "put", "remove"):
            dropped[order[at]] = levels_of(source)[at]["board"]
            order[at : at + 1] = {"drop": [NEW], "put": [own_id], "remove": []}[verb]
        elif verb == "move":
            order.insert(to, order.pop(at))
        elif verb == "include":
            order.append(own_id)
        else:
            tier = f"tier{rng.randrange(99)}"
        arguments = {
            "put": [place, own],
            "move": [place, f"{tier}:{to + 1}"],
            "include": [own],
            "rename": [was.tier, tier],
        }
        dropped = {name: board for name, board in dropped.items() if name not in order}
        expected = Expected(tuple(order), tier, dropped, was.excluded, is_edited=True)
        must_work = bool(order) and (is_free or verb not in ("put", "include"))
        return [f"--{verb}", *arguments.get(verb, [place])], expected, must_work

    def edit(self, pack):
        source = self.rng.choice([pack, pack, self.rng.choice(list(self.known))])
        out = self.rng.choice([pack, pack, pack, self.new_path("pack")])
        verbs = ["drop", "include"] + ["put", "remove", "move", "rename"] * (source == out)
        options, expected, must_work = self.change(source, verbs)
        if not source.is_dir():
            tier = f"{expected.tier} = {{ count = {len(self.known[source].order)}, min_par = 6 }}"
            text = EASY.replace("easy.count = 5", tier)
            options += ["--config", write(self.new_path("config"), text)]
        if self.rng.random() < 0.2:
            other = self.rng.choice(levels_of(self.rng.choice(list(self.known))))
            self.decks[write(self.new_path("deck"), other["board"])] = other["id"]
        for deck in [path for path in self.decks if self.rng.random() < 0.5]:
            options += ["--exclude", deck]
            expected = replace(expected, excluded=expected.excluded | {self.decks[deck]})
        must_work &= source == out and self.known[source].is_sound and not expected.excluded
        places = {} if source == out else {"extend": source, "out": out}
        has_worked = self.run(out, lambda: edit(out, *options, **places), expected)
        assert has_worked or not must_work
        self.edits += has_worked

    def run(self, out, command, expected):
        old, before = self.known.get(out), contents(out) if out.exists() else {}
        if (result := command()).exit_code:
            assert result.exit_code == 2 or not expected.order, result.stderr
            assert (contents(out) if out.exists() else {}) == before
            return False
        live = {lot["id"]: lot for lot in levels(out)["lots"]}
        assert [(x["tier"], x["number"]) for x in live.values()] == [
            (expected.tier, number) for number in range(1, len(expected.order) + 1)
        ]
        assert [x if x in expected.order else NEW for x in live] == list(expected.order)
        if old:
            included = {x for x in live if live[x].get("included")}
            assert old.dropped.keys() - included <= expected.dropped.keys()
            assert not old.is_edited or set(old.order) <= {*live, *expected.dropped}
            expected = replace(expected, excluded=expected.excluded | old.excluded)
        self.known[out] = replace(expected, order=tuple(ids(out)))
        self.check(out, live, expected)
        return True

    def check(self, out, live, expected):
        assert live.keys().isdisjoint([*expected.dropped, *expected.excluded])
        assert not any(is_card(Draft(lot["board"], Size(6, 6))) for lot in live.values())
        listed = levels(out).get("dropped", {}).get("lots", [])
        assert {each["id"] for each in listed} >= expected.dropped.keys()
        published = [path.read_bytes() for path in out.glob("[!.]*")]
        for secret in ["private-", *expected.dropped.values()]:
            assert not any(
                secret.encode() in x for x in [*published, pipeline.export(out).encode()]
            )
        assert passes(out)


def levels_of(source):
    return json.loads(pipeline.export(source))["lots"]


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_loses_work_or_publishes_what_was_kept_out(tmp_path, seed):
    studio = Studio(tmp_path, seed)
    for _ in range(STEPS):
        studio.step()
    assert studio.edits
