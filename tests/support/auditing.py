"""Reading and judging levels by calling the library, without the command around it."""

import io
import sys
from unittest.mock import patch

from pipeline.contract.columns import Columns
from pipeline.contract.entry import ReadOptions
from pipeline.contract.verdict import SolverOptions
from pipeline.jobs.audit.judging import verdicts
from pipeline.sources.levels import read_sources


def judged(*paths, text=None, solver=None, limit=None, columns=None, **read_options):
    """The verdicts on files, or on text or bytes as standard input, as `audit --json` has them.

    `columns` is written as on the command line. Other options are the fields of `ReadOptions`.
    """
    if columns:
        read_options["columns"] = Columns.parse(columns)
    data = text.encode() if isinstance(text, str) else text
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data or b""), "utf-8")):
        entries = read_sources(list(map(str, paths)) or ["-"], ReadOptions(**read_options))
        found = verdicts(entries, SolverOptions(solver, limit), find_duplicates=True, workers=1)
        return [verdict.as_json() for verdict in found]


def statuses_of(*paths, **options):
    return [verdict["status"] for verdict in judged(*paths, **options)]


def passes(*paths, **options):
    """Whether there are levels, and all of them are sound."""
    return set(statuses_of(*paths, **options)) == {"ok"}
