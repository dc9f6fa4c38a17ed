"""Texts, boards and themes that tests of several subjects use."""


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
