"""A file that could mean two different levels is refused, and is read once the doubt is gone."""

import pytest
from helpers import write

import pipeline

HEAD = "label,row,col,length,orientation"
TWO_REDS = f"{HEAD},red\nA,2,0,2,H,true\nB,1,3,2,V,false\nC,4,0,2,H,true\n"
TWO_ORIGINS = f"{HEAD}\nX,3,1,2,H\nB,1,5,3,V\nC,5,4,2,H\n"
TWO_EXITS = f"{HEAD},exit\nA,2,0,2,H,right\nB,1,3,2,V,left\n"
TWO_BLANKS = "0,0,0,0,0,-1\n0,0,0,2,0,0\n1,1,0,2,0,0\n" + "0,0,0,0,0,0\n" * 3
TWO_PARS = "Jam 3 (2 moves), par 3\n......\n...B..\nAA.B..\n......\n......\n......\n"


@pytest.mark.parametrize(
    ("text", "status", "word", "clear"),
    [
        (TWO_REDS, "ambiguous", "--red", TWO_REDS.replace("4,0,2,H,true", "4,0,2,H,false")),
        (TWO_ORIGINS, "ambiguous", "--origin", TWO_ORIGINS + "D,0,0,2,H\n"),
        (TWO_EXITS, "invalid", "exit", TWO_EXITS.replace("left", "right")),
        (TWO_BLANKS, "invalid", "-1", TWO_BLANKS.replace("-1", "0")),
        (TWO_PARS, "ambiguous", "par", TWO_PARS.replace("par 3", "par 2")),
    ],
    ids=["red cars", "origins", "exits", "empty cells", "pars"],
)
def test_a_file_with_two_meanings_is_refused(tmp_path, text, status, word, clear):
    (refused,) = pipeline.audit(write(tmp_path / "unclear.txt", text))
    assert (refused["status"], "par" in refused) == (status, False)
    assert word in refused["message"]
    (read,) = pipeline.audit(write(tmp_path / "clear.txt", clear))
    assert (read["status"], read["par"]) == ("ok", 2)
