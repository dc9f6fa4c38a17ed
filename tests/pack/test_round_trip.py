"""Every export can be read back."""

from helpers import LEVELS, write
from hypothesis import given
from hypothesis import strategies as st

from pipeline.contract.entry import ReadOptions
from pipeline.core.rng import Rng
from pipeline.core.values import Band, Size
from pipeline.jobs.export import export_text
from pipeline.pack.model import Pack, Section, table_of
from pipeline.puzzles import puzzle_of
from pipeline.puzzles.lots.generate.boards import Board
from pipeline.puzzles.lots.generate.placing import random_lot
from pipeline.puzzles.tetravex.generate import drafts
from pipeline.sources import read_source


@given(
    st.integers(0, 10**6),
    st.sampled_from(["json", "jsonl", "csv", "lines"]),
    st.text(st.characters(categories=["L", "P", "S"]), min_size=1, max_size=9),
)
def test_whatever_we_write_we_read_back(tmp_path, seed, form, tier):
    rng = Rng(str(seed))
    lot = random_lot(Board(Size(5 + rng.below(3), 5 + rng.below(3)), rng.below(3)), rng)
    tile_set = drafts.plant(Size(2 + rng.below(5), 2 + rng.below(5)), 26, rng)
    lot_row = LEVELS["lots"][0] | {"board": lot.board, **lot.size._asdict()}
    set_row = LEVELS["tetravex"][0] | {"tiles": tile_set.tiles, **tile_set.size._asdict()}
    set_row |= {"symbols": 26, "solution": rng.shuffled(range(len(tile_set.tiles)))}
    sections = {}
    for kind, row, band in (("lots", lot_row, Band(3, 17)), ("tetravex", set_row, Band(1, 1))):
        record = puzzle_of(kind).record.parse(row | {"tier": tier})
        sections[kind] = Section(
            puzzle_of(kind), table_of(puzzle_of(kind), [record.as_text()]), {tier: band}
        )
    path = write(tmp_path / "export", export_text(Pack(sections), form))

    entries = list(read_source(str(path), ReadOptions()))
    assert [each.level for each in entries] == ([lot] if form == "lines" else [lot, tile_set])
    assert (entries[0].claims.par, entries[0].claims.states) == (lot_row["par"], lot_row["states"])
    if form != "lines":
        assert entries[0].band == (3, 17)
        for entry, section in zip(entries, sections.values(), strict=True):
            for field in ("id", "tier", "number", "solution"):
                assert getattr(entry.claims, field) == getattr(next(section.records()), field)
