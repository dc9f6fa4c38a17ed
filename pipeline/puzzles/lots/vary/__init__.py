"""Varying a lot: `neighbourhood` finds lots near it, `choosing` picks some, `wording` tells."""
