"""Texts, boards and themes that tests of several subjects use."""

from helpers import PAR_2, PAR_15, rows_of

WALLED = "#" + PAR_2[1:].replace("o", ".")
GRID = "\n".join(rows_of(WALLED))
SAMPLES = {
    "lines": (f"02 {PAR_2} 21\n15 {PAR_15} 227\n", [2, 15]),
    "bare": (f"{WALLED}\n{PAR_15}\n", [2, 15]),
    "grid": (f"{GRID}\n\n" + "\n".join(rows_of(PAR_15)) + "\n", [2, 15]),
    "named grids": (f"Level 1\n{GRID}\nEasy\n" + "\n".join(rows_of(PAR_15)) + "\n", [2, 15]),
    "spaced grid": ("\n".join(map(" ".join, rows_of(WALLED))) + "\n", [2]),
    "amsterdam": ("car,orientation,col,row,length\nA,V,4,2,2\nX,H,1,3,2\n", [2]),
    "jams": ("Jam-1\n6\n0 2 h 2\n3 1 v 2\n.\nJam-2\n6\n1 2 h 2\n.\n", [2, 1]),
    "sheet": (f"name,board,par\nMüller,{PAR_2},2\nSecond,{PAR_15},15\n", [2, 15]),
    "board first": (f"board,par\n{WALLED},2\n{PAR_15},15\n", [2, 15]),
    "epita": ("0312 @\n4156\n2978\n6704\n", [[0, 1, 2, 3]]),
    "avignon": ("2 2\n3 0 1 2\n1 4 5 6\n9 2 7 8\n7 6 0 4\n", [[0, 1, 2, 3]]),
    "ddorn": ("2 2\n10\n0 1 2 3\n4 5 6 1\n2 7 8 9\n6 0 4 7\n", [[0, 1, 2, 3]]),
    "packed": ("0123 4561\n2789 6047\n", [[0, 1, 2, 3]]),
}
"""A clean file in each format, with the par of each lot or the solution of each set in it."""


def separated(by):
    return lambda text: text.replace(",", by) if "," in text else text.replace(" ", by)


HABITS = {
    "clean": str,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "header case": lambda text: text.replace("board,par", "BOARD,Par").replace("car,o", "Car,O"),
    "padding": lambda text: "  " + text.replace(",", " , ").replace("\n", "  \n  "),
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "comments": lambda text: "# first, a note\n" + text.replace("\n", "\n# and another\n", 1),
    "title": lambda text: "Schöne Rätsel, season 2\n\n" + text,
    "no last line feed": str.rstrip,
}
TOO_LARGE = "BBCCoooZDDEEoooZFFGGoooZAAoooooZHHIIoooYJJKKoooYLLMMoooYNNPPoooY"
"""Two trucks fill the last column, which the search learns only by trying every position."""

WORDS = [
    *[("dog", "Hund"), ("cat", "Katze"), ("bear", "Bär"), ("bird", "Vogel"), ("fish", "Fisch")],
    *[("gift", "Geschenk"), ("poison", "Gift"), ("cow", "Kuh"), ("owl", "Eule"), ("bus", "bus")],
]
THEME = "".join(f"{first},{second}\n" for first, second in WORDS)

NASTY = "</script><b>"
NASTY_THEME = "".join(f"{NASTY}{number},a&b\u202e{number}\n" for number in range(10))

CROWDED = "BBBoxCDDEFGHHCIIEFGJKCLLMFoJKNNxMPQQKRRSoPTTTUoSVVWoYUZZAAWoYooo"
"""An 8 × 8 lot of par 20, with 24 vehicles, two walls and its exit in the last row."""
