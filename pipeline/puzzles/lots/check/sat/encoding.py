"""A lot's solutions as a formula.

round     a step of time, in which any vehicles may move that keep out of each other's way
offset    where a vehicle begins along its lane
use       a vehicle uses the cells that it stands on or sweeps in a round

    . . B C     round 1: B+2 and C+2, which use different cells
    A A B C     round 2: A+2, which uses cells that they used in round 1
    . . . .
    . . . .     That is three moves in two rounds.

Take any shortest solution, and put each move in the earliest round that it can have. No round
before the last is then empty, so K moves need at most K rounds. The formula allows only such
schedules, which spares the solver from refuting every other order of the same moves.
"""

from collections import defaultdict
from collections.abc import Collection
from itertools import combinations

from pipeline.puzzles.lots.check.sat.formula import FALSE, TRUE, Formula, Literal
from pipeline.puzzles.lots.model import Lot, Move, Vehicle

Users = dict[int, dict[Vehicle, Literal]]
"""For each cell, whether each vehicle that can reach it uses it in one round."""


def offsets_of(vehicle: Vehicle, lot: Lot) -> range:
    """The offsets that the walls and the other vehicles of its lane leave to a vehicle."""
    lane = _cells_of_lane(vehicle, lot)
    walls = [along for along, cell in enumerate(lane) if cell in lot.walls]
    first = max((along + 1 for along in walls if along < vehicle.start), default=0)
    end = min((along for along in walls if along > vehicle.start), default=len(lane))
    in_lane = [
        other
        for other in lot.vehicles
        if (other.horizontal, other.lane) == (vehicle.horizontal, vehicle.lane)
        and first <= other.start < end
    ]
    behind = sum(other.length for other in in_lane if other.start < vehicle.start)
    ahead = sum(other.length for other in in_lane if other.start > vehicle.start)
    return range(first + behind, end - ahead - vehicle.length + 1)


def exit_offset(lot: Lot) -> int:
    return lot.width - lot.red.length


def _cells_of_lane(vehicle: Vehicle, lot: Lot) -> range:
    if vehicle.horizontal:
        return range(vehicle.row * lot.width, (vehicle.row + 1) * lot.width)
    return range(vehicle.col, lot.width * lot.height, lot.width)


class Encoding:
    """A formula whose models are the solutions that take at most `rounds` rounds."""

    def __init__(self, lot: Lot, rounds: int) -> None:
        self.formula = Formula()
        self._lot, self._rounds = lot, range(1, rounds + 1)
        self._offsets = {vehicle: offsets_of(vehicle, lot) for vehicle in lot.vehicles}
        self._at_least: dict[tuple[Vehicle, int], dict[int, Literal]] = {}
        self._moves: dict[tuple[Vehicle, int], Literal] = {}
        for vehicle, offsets in self._offsets.items():
            self._at_least[vehicle, 0] = {
                offset: TRUE if offset <= vehicle.start else FALSE for offset in offsets
            }
        earlier: Users | None = None
        for now in self._rounds:
            users: Users = defaultdict(dict)
            for vehicle in lot.vehicles:
                self._add_offset(vehicle, now)
                self._add_move(vehicle, now)
                self._add_uses(vehicle, now, users)
            self._forbid_collisions(users)
            if earlier is not None:
                self._forbid_late_moves(now, users, earlier)
            earlier = users
        self.formula.require_any(self._reaches(lot.red, rounds, exit_offset(lot)))

    def count_moves(self, most: int) -> list[Literal]:
        """Return a literal for each n up to `most`, which is true if there are over n moves.

        Summing vehicle by vehicle lets the solver learn "these three need five moves between
        them", whenever those are made.
        """
        by_vehicle = [
            self.formula.total([[self._moves[vehicle, now]] for now in self._rounds], most + 1)
            for vehicle in self._lot.vehicles
        ]
        total = self.formula.total(by_vehicle, most + 1)
        return total + [FALSE] * (most + 1 - len(total))

    def solution(self, true: Collection[Literal]) -> list[Move]:
        """The moves in a model of the formula, up to the red car's arrival."""
        moves, red = [], self._lot.red
        for now in self._rounds:
            for vehicle in self._lot.vehicles:
                before, after = (self._offset(vehicle, time, true) for time in (now - 1, now))
                if after != before:
                    moves.append(Move(vehicle.label, after - before))
                if vehicle == red and after == exit_offset(self._lot):
                    return moves
        return moves

    def _offset(self, vehicle: Vehicle, time: int, true: Collection[Literal]) -> int:
        return max(
            offset for offset, is_so in self._at_least[vehicle, time].items() if is_so in true
        )

    def _reaches(self, vehicle: Vehicle, time: int, offset: int) -> Literal:
        """Whether, after that round, the vehicle's offset is this or more."""
        if offset < self._offsets[vehicle].start:
            return TRUE
        return self._at_least[vehicle, time].get(offset, FALSE)

    def _add_offset(self, vehicle: Vehicle, now: int) -> None:
        first, *others = self._offsets[vehicle]
        at_least = self._at_least[vehicle, now] = {first: TRUE}
        for offset in others:
            at_least[offset] = self.formula.variable()
            self.formula.require_any(-at_least[offset], at_least[offset - 1])

    def _add_move(self, vehicle: Vehicle, now: int) -> None:
        require_any = self.formula.require_any
        moves = self._moves[vehicle, now] = self.formula.variable()
        for offset in self._offsets[vehicle]:
            was, is_now = (self._reaches(vehicle, time, offset) for time in (now - 1, now))
            was_past, is_past = (
                self._reaches(vehicle, time, offset + 1) for time in (now - 1, now)
            )
            require_any(moves, -was, is_now)
            require_any(moves, was, -is_now)
            require_any(-moves, -was, was_past, -is_now, is_past)
        if now > 1:  # A vehicle's moves in two successive rounds could be made as one.
            require_any(-moves, -self._moves[vehicle, now - 1])

    def _add_uses(self, vehicle: Vehicle, now: int, users: Users) -> None:
        """A vehicle uses a cell unless it is past the cell, or short of it, for the whole round."""
        require_any, offsets = self.formula.require_any, self._offsets[vehicle]
        lane, times = _cells_of_lane(vehicle, self._lot), (now - 1, now)
        for along in range(offsets[0], offsets[-1] + vehicle.length):
            past = [self._reaches(vehicle, time, along + 1) for time in times]
            short = [-self._reaches(vehicle, time, along - vehicle.length + 1) for time in times]
            uses = users[lane[along]][vehicle] = self.formula.variable()
            require_any(-uses, -past[0], -past[1])
            require_any(-uses, -short[0], -short[1])
            for is_past in past:
                for is_short in short:
                    require_any(uses, is_past, is_short)

    def _forbid_collisions(self, users: Users) -> None:
        for of_cell in users.values():
            for one, other in combinations(of_cell.values(), 2):
                self.formula.require_any(-one, -other)

    def _forbid_late_moves(self, now: int, users: Users, earlier: Users) -> None:
        """A move must use a cell that another vehicle used in the round before."""
        reasons: dict[Vehicle, list[Literal]] = defaultdict(list)
        for cell, of_cell in users.items():
            for vehicle, uses in of_cell.items():
                others = [used for other, used in earlier[cell].items() if other != vehicle]
                if others:
                    waited = self.formula.variable()
                    self.formula.require_any(-waited, uses)
                    self.formula.require_any(-waited, *others)
                    reasons[vehicle].append(waited)
        for vehicle in self._lot.vehicles:
            self.formula.require_any(-self._moves[vehicle, now], *reasons[vehicle])
