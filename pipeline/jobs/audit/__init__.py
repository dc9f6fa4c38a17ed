"""The `audit` job: judging levels, finding duplicates, and reporting the verdicts."""
