"""Reading and judging levels by calling the library, without the command around it."""

import io
import json
import sys
from typing import NamedTuple
from unittest.mock import patch

from helpers import LEVELS

from pipeline.contract.columns import Columns
from pipeline.contract.entry import ReadOptions
from pipeline.contract.verdict import SolverOptions
from pipeline.jobs.audit.report import Report
from pipeline.jobs.audit.run import Gates, run_audit


class Reported(NamedTuple):
    text: str
    exit_status: int


def _verdicts(*paths, text=None, solver=None, limit=None, columns=None, gates=None, **read_options):
    if columns:
        read_options["columns"] = Columns.parse(columns)
    data = text.encode() if isinstance(text, str) else text
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data or b""), "utf-8")):
        sources, options = list(map(str, paths)) or ["-"], SolverOptions(solver, limit)
        return list(run_audit(sources, ReadOptions(**read_options), options, gates or Gates(), 1))


def judged(*paths, **options):
    """The verdicts on files, or on `text` as standard input, as `audit --json` has them.

    The options are `solver`, `limit`, `gates` and the fields of `ReadOptions`. `columns` is
    written as on the command line.
    """
    return [verdict.as_json() for verdict in _verdicts(*paths, **options)]


def reported(*paths, **options):
    """The report that `audit` would print for the arguments of `judged`, and its exit status."""
    report = Report(_verdicts(*paths, **options), list(map(str, paths)) or ["-"])
    return Reported("".join(report.as_text()), report.exit_status)


def statuses_of(*paths, **options):
    return [verdict["status"] for verdict in judged(*paths, **options)]


def passes(*paths, **options):
    """Whether `audit` would exit with 0."""
    return reported(*paths, **options).exit_status == 0


def export_of(**levels):
    """The text of a JSON export that has the shipped catalogue's tiers and only these levels."""
    return json.dumps(LEVELS | {"lots": [], "tetravex": []} | levels)
