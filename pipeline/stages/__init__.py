"""The five stages. Each turns the previous stage's rows into its own, for any puzzle."""

STAGES = ("place", "sweep", "climb", "verify", "bucket")
