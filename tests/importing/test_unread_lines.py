"""No line of a file is skipped in silence."""

import pytest
from auditing import judged, statuses_of
from helpers import DATA, PAR_2, PAR_15, build, needs_data, rows_of, run, write

from pipeline.importing import files as sources


@needs_data
@pytest.mark.parametrize(
    ("name", "expected", "words"),
    [
        ("stray-quotes.csv", ["ok", "wrong_par", "ok"], "not 99"),
        ("hash-name.csv", ["ok", "invalid"], "(#2): invalid"),
        ("two-boards.csv", ["ambiguous"], "and they differ"),
        ("numbered-rows.txt", ["ok", "invalid"], "to line 15, was not read"),
        ("side-by-side.txt", ["invalid", "ok"], "to line 6, was not read"),
        ("wall-first.txt", ["ok", "wrong_par"], "not 99"),
        ("three-by-three.txt", ["unsolvable"], "no slides"),
        ("repeated-key.json", ["unreadable"], "'lots' is given twice"),
        ("garbage-solution.csv", ["wrong_solution"], "'garbage'"),
        ("attempt.jsonl", ["illegal_move"], "attempts: 1 malformed; 0 solved"),
        ("other-par-key.json", ["wrong_par"], "par is 5, not 8"),
        ("two-par-columns.csv", ["ok"], "not checked: player moves"),
        ("red-x-fourth-row.txt", ["ambiguous"], "--red A or --red X"),
        ("sorted-three-errors.txt", ["ok"] * 7 + ["wrong_par"] * 3, "not 12"),
    ],
)
def test_the_traps(name, expected, words):
    found, result = statuses_of(DATA / "traps" / name), run("audit", DATA / "traps" / name)
    assert sorted(found) == sorted(expected)
    assert words in result.output
    assert "level number" not in result.output


def test_a_line_that_a_reader_forgets_is_reported(monkeypatch):
    (honest,) = (each for each in sources.readers() if "lines" in each.formats)

    def only_the_first(file, options):
        yield next(honest.read(file, options))

    monkeypatch.setattr(sources, "readers", lambda: [honest._replace(read=only_the_first)])
    found = judged(text=f"{PAR_2}\n# a note\n\n{PAR_2}\n")
    assert [(each["line"], each["status"]) for each in found] == [(1, "ok"), (4, "invalid")]


def test_exclude_stops_at_a_line_that_was_not_read(tmp_path):
    numbered = "\n".join(f"{at} {row}" for at, row in enumerate(rows_of(PAR_15), 1))
    deck = write(tmp_path / "deck.txt", "\n".join(rows_of(PAR_2)) + "\n\n" + numbered)
    assert "deck.txt:8: " in build(tmp_path, "--exclude", deck).stderr
