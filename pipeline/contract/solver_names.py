"""Names that options choose among. `--help` needs them, so this imports nothing."""

SOLVERS = ("referee", "sweep", "sat")
