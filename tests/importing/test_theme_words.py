"""A theme's words reach the drawing as they were written."""

from helpers import CATALOGUE, LEVELS, run, write

SET = next(
    x for x in LEVELS["tetravex"] if x["width"] == 3 and any(y["steps"] for y in x["chains"])
)


def test_joiners_and_no_break_spaces_are_drawn_as_they_are(tmp_path):
    word = "👩\u200d🚀\u00a0می\u200cروم"
    theme = write(tmp_path / "words.csv", "".join(f"{word}{n},{n}\n" for n in range(10)))
    assert word in run("show", SET["id"], "--catalogue", CATALOGUE, "--theme", theme).stdout
