"""What an audit finds out about a Tetravex set."""

from dataclasses import dataclass

from pipeline.contract.record import Json
from pipeline.contract.verdict import Verdict
from pipeline.puzzles.tetravex.hints.reasoning import LAYING_RULES, Hint


@dataclass
class SetVerdict(Verdict):
    kind = "tetravex"
    width: int = 0
    height: int = 0
    sides: str | None = None
    solutions: int | None = None
    more_solutions: bool | None = None
    solution: list[int] | None = None
    solvable_sides: str | None = None
    grade: str | None = None
    effort: int | None = None
    remaining: int | None = None
    """The tiles that an unfinished attempt has yet to lay."""
    hints: list[tuple[Hint, str]] | None = None
    """Each hint, with its wording in English."""

    def finding(self) -> str:
        remarks = {
            None: "unknown: it needs too many trials",
            "beyond": "beyond (it needs nested guessing)",
        }
        effort = "" if self.effort is None else f", effort {self.effort:,}"
        return f"one solution, grade {remarks.get(self.grade, self.grade)}{effort}"

    def answer(self) -> list[str]:
        if self.attempt or not self.solution:
            return []
        lines, laid, is_first = [], 0, True
        # The hints that lead up to laying one tile share a number.
        for hint, text in self.hints or []:
            lines.append(f"{laid + 1:3}. {text}" if is_first else f"     {text}")
            is_first = hint.rule in LAYING_RULES
            laid += is_first
        lines.append("Solved, with the tiles numbered in the file's order:")
        for start in range(0, len(self.solution), self.width):
            row = self.solution[start : start + self.width]
            lines.append(" ".join(f"{tile + 1:3}" for tile in row))
        return lines

    def facts(self) -> Json:
        hints = [hint._asdict() | {"text": text} for hint, text in self.hints or []]
        return super().facts() | {"hints": hints or None}
