"""The names that --solver accepts. `--help` needs them, so this module imports nothing."""

SOLVERS = ("referee", "sweep", "sat")
