"""The words that other people's files use for the parts of a lot.

Each field has patterns for its keys, the likeliest first. A key is matched in lower case, with
everything but its letters left out.
"""

import re

BOARD = (
    "board",
    "(board|grid|layout)(?!(w|h|.*(size[xy]?|width|height|id|name|index|dimensions?))$).*",
    *("lot", "puzzle", "position"),
)
PAR = (
    "(claimed|stated)?par(moves|value)?"
    "|(min|minimum|minimal|opt|optimal|optimum|best|fewest|least|shortest)"
    "(num|number|no|count)?(of)?(moves?|steps?|solution)(count|length|needed|required)?"
    "|optimal|optimum|solutionlength",
    # Other words before "moves", as in maxMoves and playerMoves, count something else.
    "(target|goal|ideal|perfect|expected|required|needed|solution|solve|total|n|nb|num|number|no)?"
    "(of)?(moves|steps)(tosolve|needed|required)?|(move|step)count|best",
)
WALLS = "(wall|obstacle|blocker|barrier|rock)s?|(blocked|fixed)(cells)?"
VEHICLES = "(other)?(vehicle|car|truck|piece|block)s?(list)?|horizontal|vertical"
EXIT_PART = "(exit|gate|goal|target)(side|edge|dir|direction|row|col|column|x|y)|exitindex"
LATER_POSITION = "(solution|solved|final|end|goal|moves|steps|hints?)(state|board|grid)?"
"""Keys of a position that is reached in play, and so is no level."""

LOT_KEYS = {
    "board": BOARD,
    "par": PAR,
    "states": ("states|statecount|numstates|clustersize",),
    "width": ("(board|grid)?width", "(board|grid)?(w|sizex)|(num)?(cols|columns)"),
    "height": ("(board|grid)?height", "(board|grid)?(h|sizey)|(num)?rows"),
    "size": ("(board|grid)?(size|dimensions?|dims?)",),
    "exit": ("exit(pos|position|cell|point)?", f"{EXIT_PART}|(goal|target)(pos|position|cell)|e"),
    "target": ("target",),
    "goal": ("goal|gate|exits",),
    "red": ("red", "(red|target|player|hero|main|primary)(car|vehicle|piece|block)?(id|label)?"),
    "walls": (WALLS,),
}

LOT_COLUMNS = {
    "name": ("(level|puzzle|lot|board|challenge)(id|name|no|number)?",),
    "par": PAR,
    "states": LOT_KEYS["states"],
    "exit": ("exit(side)?",),
    "size": ("(board|grid)size",),
}
"""In a table with a vehicle to a row, the columns that speak of the whole lot."""

_NOUN = "(car|vehicle|piece|block)?"
_AT = f"{_NOUN}(pos|position|start|grid|cell|loc|location|coords?|origin|from)?"
VEHICLE_KEYS = {
    "label": (f"label|letter|symbol|char|{_NOUN}id|key", f"{_NOUN}(name)?(?<=.)", "colou?r"),
    "col": (f"{_AT}(x|col|column)(pos|position|start|index)?|left", "c"),
    "row": (f"{_AT}(y|row)(pos|position|start|index)?|top", "r"),
    "last_col": ("(end|to|last)(x|col|column)",),
    "last_row": ("(end|to|last)(y|row)",),
    "cell": ("position|pos|(grid|cell|start)(index|pos)|cell|start|location|coords?", "index"),
    "last_cell": ("end",),
    "length": (f"{_NOUN}(length|len|size)|span", "l"),
    "width": ("(size)?(w|width)|sizex",),
    "height": ("(size)?(h|height)|sizey",),
    "flat": ("(is)?(horizontal|horiz|hor|flat)",),
    "upright": ("(is)?(vertical|vert|upright)",),
    "direction": (f"{_NOUN}(orientation|orient|ori|dir|direction|axis|alignment)", "o|d"),
    "red": (f"(is)?(red|target|player|hero|main|primary|goal|special){_NOUN}",),
    "wall": ("(is)?(wall|fixed|static|immovable|obstacle)",),
    "type": ("type|kind|role",),
    "colour": ("colou?r",),
}
CELL_LISTS = ("cells", "positions", "coordinates", "squares")

EXIT_KEYS = {
    "side": (".*(side|edge|dir|direction|wall)",),
    "row": (".*row|(exit|gate|goal|target)?y",),
    "col": (".*(col|column)|(exit|gate|goal|target)?x",),
    "lane": (".*(index|lane|offset|pos|position)",),
}

# The rest are values, not keys.
RED = re.compile(r"(red|target|player|hero|main|primary|goal)[ _-]?(car|block)?|[#*]", re.I)
FLAT = re.compile("h|hor|horiz|horizontal|x|row|across|(left.?)?right|east|lr|ew|-", re.I)
UPRIGHT = re.compile(r"v|ver|vert|vertical|y|col|column|(up.?)?down|south|ud|ns|\|", re.I)
LENGTHS = {"car": 2, "cars": 2, "truck": 3, "trucks": 3, "wall": 1, "walls": 1}
FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
EMPTY_CELLS = frozenset(["", " ", "None", "null", "False", "empty", ".", "-", "_", "·"])
SIDES = {
    **dict.fromkeys(["right", "east", "r", "e"], "right"),
    **dict.fromkeys(["left", "west", "l", "w"], "left"),
    **dict.fromkeys(["top", "up", "north", "t", "u", "n"], "top"),
    **dict.fromkeys(["bottom", "down", "south", "b", "d", "s"], "bottom"),
}
