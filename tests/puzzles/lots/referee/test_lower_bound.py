"""What the referee knows when it reaches its limit."""

from auditing import judged
from helpers import PAR_15


def test_the_referee_gives_a_lower_bound_at_its_limit():
    """As the limit grows, the bound takes every value from 2 to par, and never passes par."""
    found = [judged(text=PAR_15, limit=limit)[0] for limit in range(1, 228)]
    bounds = [each["par_at_least"] for each in found if each["status"] != "ok"]
    assert len(bounds) >= 100
    assert {each["status"] for each in found[: len(bounds)]} == {"too_large"}
    assert (bounds, set(bounds)) == (sorted(bounds), set(range(2, 16)))
    assert found[-1]["par"] == 15
    assert judged(text=f"1 {PAR_15}", limit=100)[0]["status"] == "wrong_par"
