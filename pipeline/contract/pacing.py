"""A tier's pacing: how hard its levels are in the order of play, as figures and as bars."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from pipeline.contract.record import Json
from pipeline.contract.stats import Counted
from pipeline.contract.stats_tables import UNKNOWN

BARS_PER_LINE = 70
"""A multiple of 7 and of 10, so that weeks and tens stand below one another."""
MOST_DRAWN_SINGLY = 11 * BARS_PER_LINE
"""A tier with more levels than this is summed up in one line's worth of stretches."""
_BARS = "▁▂▃▄▅▆▇█"


def pacing(levels: Sequence[Counted], measure: str) -> Json | None:
    """Sum up a field such as `par` for each stretch of `step` levels, or None if none has it."""
    in_order = sorted(levels, key=lambda level: level.fact("number") or 0)
    values = [level.fact(measure) for level in in_order]
    if all(value is None for value in values):
        return None
    step = 1 if len(values) <= MOST_DRAWN_SINGLY else -(-len(values) // BARS_PER_LINE)
    stretches = [
        [value for value in values[start : start + step] if value is not None]
        for start in range(0, len(values), step)
    ]
    return {
        "step": step,
        "min": [min(each, default=None) for each in stretches],
        "max": [max(each, default=None) for each in stretches],
        "mean": [round(fmean(each), 1) if each else None for each in stretches],
    }


def pacing_text(pacings: Mapping[str, Json | None], measure: str) -> str:
    """Draw the pacing of each tier under its label. Each tier has its own scale."""
    charts = ("\n".join(_chart(label, each, measure)) for label, each in pacings.items() if each)
    return "\n\n".join(charts)


def _chart(label: str, figures: Json, measure: str) -> Iterator[str]:
    step, values = figures["step"], figures["max"]
    low = min(value for value in figures["min"] if value is not None)
    high = max(value for value in values if value is not None)

    def bar(value: float | None) -> str:
        if value is None:
            return UNKNOWN
        return _BARS[round((len(_BARS) - 1) * (value - low) / (high - low or 1))]

    def line(name: object, cells: Sequence[str], gap: str = "") -> str:
        return f"{name:>5} {gap.join(cells)}"

    heading = f"{label}: {measure} {low:,}" + (f" to {high:,}" if high > low else "")
    digits = len(str(high))
    if step > 1:
        yield f"{heading}, {step:,} levels to a bar"
        for name in ("max", "mean", "min"):
            yield line(name, [bar(value) for value in figures[name]])
    elif len(values) * (digits + 1) <= BARS_PER_LINE:
        yield heading
        yield line(1, [bar(value) * digits for value in values], " ")
        yield line("", [f"{UNKNOWN if each is None else each:>{digits}}" for each in values], " ")
    else:
        yield heading
        for start in range(0, len(values), BARS_PER_LINE):
            yield line(start + 1, [bar(value) for value in values[start : start + BARS_PER_LINE]])
