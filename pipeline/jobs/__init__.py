"""What the commands do, apart from building: audit, solve, export, show, stats and census."""
