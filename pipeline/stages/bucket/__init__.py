"""The fifth stage: filling the tiers with the verified levels, and putting them in order."""
