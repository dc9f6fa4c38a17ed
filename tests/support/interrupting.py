"""What the tests of interrupted builds share."""

from helpers import SMALL, STORED, build, contents, run

OLD = STORED / "catalogue"
ARGUMENTS = ["build", "--config", str(SMALL), "--out", "out", "--work", "work"]


def assert_recovers(folder, small):
    assert run("audit", folder / "out", "--workers", 1).exit_code == 0
    result = build(folder)
    assert result.exit_code == 0
    assert contents(folder / "out") == contents(small)
    return result.stderr
