"""What the tests of interrupted builds share."""

from helpers import SMALL, STORED, build, contents, run

OLD = STORED / "catalogue"
ARGUMENTS = ["build", "--config", str(SMALL), "--out", "out", "--work", "work", "--force"]
"""The old catalogue is of another generator, so a build over it needs --force."""


def assert_recovers(folder, small):
    assert run("audit", folder / "out", "--workers", 1).exit_code == 0
    result = build(folder, "--force")
    assert result.exit_code == 0
    assert contents(folder / "out") == contents(small)
    return result.stderr
