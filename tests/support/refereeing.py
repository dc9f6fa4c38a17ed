"""Two facts about a generated lot that no audit checks, worked out with the referee alone."""

from helpers import rows_of

from pipeline.puzzles.lots.referee import breadth_first as referee

LIMIT = 4_000_000


def idle_parts(lot):
    """The vehicles, and the cells of walls, without which the lot's par is the same."""
    board = lot["board"]
    without = {label: board.replace(label, "o") for label in sorted(set(board) - set("Aox"))}
    without |= {at: f"{board[:at]}o{board[at + 1 :]}" for at, x in enumerate(board) if x == "x"}
    return [
        part
        for part, rest in without.items()
        if len(referee.solve(rows_of(rest, lot["width"]), "A", LIMIT)) == lot["par"]
    ]


def highest_par_in_space(lot):
    """Let the referee list all states, and then search back from the solved ones at once."""
    rows = rows_of(lot["board"], lot["width"])
    forward, back = referee.Solver(rows, "A", LIMIT), referee.Solver(rows, "A", LIMIT)._search
    states = forward.count_states()
    positions, red = forward._search._positions[:states], forward._bodies.index(forward._red)
    along = positions[:, red // 16] >> 4 * (red % 16) & 15
    solved = positions[along == lot["width"] - forward._red.length]
    back._make_room(states + 2**13)
    back._positions[: len(solved)], back.found, back.ring = solved, len(solved), range(len(solved))
    back._make_room(states + 2**13)
    while back.ring:
        back.spread()
    assert back.found == states
    return back.depth - 1
