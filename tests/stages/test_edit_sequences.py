"""Random sequences of builds and edits, with what must hold after each."""

import json
import random
import shutil
from dataclasses import dataclass, field, replace

import pytest
from auditing import passes
from editing import EASY, OWN_LOTS, build_into, ids
from helpers import contents, levels, write

import pipeline
from pipeline.contract.draft import Draft
from pipeline.core.values import Size
from pipeline.puzzles.lots.generate.cards import is_card

STEPS = 14


@dataclass(frozen=True)
class Expected:
    """What the test itself knows of a pack or an export."""

    dropped: dict = field(default_factory=dict)
    """The board of each dropped level, by id."""
    excluded: frozenset = frozenset()
    is_edited: bool = False


class Studio:
    def __init__(self, folder, seed):
        self.folder, self.rng = folder, random.Random(seed)
        self.config = write(folder / "easy.toml", EASY)
        self.known, self.decks, self.made = {}, {}, 0
        self.build(folder / "pack")

    def new_path(self, stem):
        self.made += 1
        return self.folder / f"private-{stem}{self.made}"

    def step(self):
        pack = self.rng.choice([path for path in self.known if path.is_dir()])
        actions = [self.build, self.copy, self.export, self.move_a_deck, *[self.edit] * 5]
        self.rng.choice(actions)(pack)

    def copy(self, pack):
        self.known[shutil.copytree(pack, self.new_path("copy"))] = self.known[pack]

    def export(self, pack):
        text = pipeline.export(pack, format=self.rng.choice(["json", "jsonl", "csv", "flat"]))
        self.known[write(self.new_path("export"), text)] = self.known[pack]

    def move_a_deck(self, _):
        for path in list(self.decks)[:1]:
            self.decks[path.rename(self.new_path("deck"))] = self.decks.pop(path)

    def build(self, out):
        self.run(out, ["--seed", self.rng.randrange(3), "--config", self.config], Expected())

    def edit(self, out):
        source = self.rng.choice([out, out, self.rng.choice(list(self.known))])
        out = self.rng.choice([out, out, self.new_path("pack")])
        lots = levels_of(source)
        expected, options = replace(self.known[source], is_edited=True), ["--extend", source]
        options += [] if source.is_dir() else ["--config", self.config]
        lot = self.rng.choice(lots)
        if self.rng.random() < 0.7:
            options += ["--drop", lot["id"]]
            expected = replace(expected, dropped=expected.dropped | {lot["id"]: lot["board"]})
        else:
            own = self.rng.choice(list(OWN_LOTS.values()))
            options += ["--include", own]
            wanted_back = pipeline.solve(own)["id"]
            dropped = {x: board for x, board in expected.dropped.items() if x != wanted_back}
            expected = replace(expected, dropped=dropped)
        if self.rng.random() < 0.3:
            other = self.rng.choice(levels_of(self.rng.choice(list(self.known))))
            self.decks[write(self.new_path("deck"), other["board"])] = other["id"]
        for deck in [path for path in self.decks if self.rng.random() < 0.5]:
            options += ["--exclude", deck]
            expected = replace(expected, excluded=expected.excluded | {self.decks[deck]})
        if self.run(out, options, expected):
            assert len(lots) <= len(ids(out)) <= len(lots) + 1

    def run(self, out, options, expected):
        old, lots = self.known.get(out), levels(out)["lots"] if out.exists() else []
        before = contents(out) if old else {}
        result = build_into(out, *options)
        if result.exit_code:
            assert (result.exit_code, "place lots" in result.stderr) == (2, False), result.stderr
            assert (contents(out) if out.exists() else {}) == before
            return False
        live = {lot["id"]: lot for lot in levels(out)["lots"]}
        if old:
            included = {x for x in live if live[x].get("included")}
            assert old.dropped.keys() - included <= expected.dropped.keys()
            expected = replace(expected, excluded=expected.excluded | old.excluded)
            for lot in lots if old.is_edited else []:
                assert lot["id"] in expected.dropped or live[lot["id"]]["number"] == lot["number"]
        self.known[out] = expected
        self.check(out, live, expected)
        return True

    def check(self, out, live, expected):
        assert live.keys().isdisjoint([*expected.dropped, *expected.excluded])
        assert not any(is_card(Draft(lot["board"], Size(6, 6))) for lot in live.values())
        published = [path.read_bytes() for path in out.glob("[!.]*")] + [
            pipeline.export(out).encode()
        ]
        for secret in ["private-", *expected.dropped.values()]:
            assert not any(secret.encode() in data for data in published)
        assert passes(out)


def levels_of(source):
    return json.loads(pipeline.export(source))["lots"]


@pytest.mark.parametrize("seed", range(6))
def test_no_sequence_loses_work_or_publishes_what_was_kept_out(tmp_path, seed):
    studio = Studio(tmp_path, seed)
    for _ in range(STEPS):
        studio.step()
    assert len(studio.known) > 1
