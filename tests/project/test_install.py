"""The package as users get it, away from the checkout."""

import os
import subprocess
import sys

import pytest
from helpers import CATALOGUE, ROOT, manifest

pytestmark = pytest.mark.slow

PIP = [sys.executable, "-m", "pip", "--quiet"]


def install(source, target):
    subprocess.run(
        [*PIP, "install", "--no-deps", "--no-compile", "--target", target, source], check=True
    )


def test_a_read_only_install_of_the_wheel_builds_with_no_config(tmp_path):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    site = tmp_path / "site"
    install(next(tmp_path.glob("*.whl")), site)
    # Root may write anywhere, but nobody can make a folder inside a device.
    environment = {"PYTHONPATH": str(site), "HOME": os.devnull, "XDG_CACHE_HOME": os.devnull}

    def levelsmith(*arguments):
        command = [sys.executable, site / "bin" / "levelsmith", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        )

    assert "compiling the kernels" in levelsmith("build", "--workers", "1").stderr
    assert manifest(tmp_path / "catalogue") == manifest(CATALOGUE)
    assert "class LotGame" in levelsmith("preview").stdout


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_an_install_from_git_carries_the_default_config(tmp_path):
    install(f"git+{ROOT.as_uri()}", tmp_path)
    script = "from pipeline import config; print(config.__file__, config.load_config().seed)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith(str(tmp_path))
