"""Compiling and caching, on a tiny kernel. Each import of it stands for a new run."""

import importlib.util
import logging
import os
import sys
from functools import partial

import pytest
from numba.core.compiler import Compiler

from pipeline.core import jit
from pipeline.workers.local import LocalPool

SOURCE = """
from pipeline.core.jit import helper, kernel

@helper
def factor():
    return {factor}

@kernel
def scale(number):
    return factor() * number

@kernel
def scale_twice(number):
    return scale(scale(number))
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield tmp_path / "cache"
    sys.modules.pop("tiny", None)


@pytest.fixture
def compiled(monkeypatch):
    """The names of the kernels that were compiled rather than loaded."""
    names = []

    class Recording(Compiler):
        def compile_extra(self, function):
            names.append(function.__name__)
            return super().compile_extra(function)

    monkeypatch.setattr(jit, "Compiler", Recording)
    return names


def install(folder, factor=2):
    folder.mkdir(exist_ok=True)
    (folder / "tiny.py").write_text(SOURCE.format(factor=factor))
    return folder / "tiny.py"


def start(source):
    jit._source_digest_at_import.cache_clear()
    spec = importlib.util.spec_from_file_location("tiny", source)
    module = sys.modules["tiny"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_two_installs_of_one_source_share_their_kernels(tmp_path, compiled):
    assert [start(install(tmp_path / name)).scale(21) for name in "ab"] == [42, 42]
    assert compiled == ["scale"]


def test_each_type_of_argument_has_its_own_code(tmp_path):
    source = install(tmp_path)
    assert [start(source).scale(number) for number in (21, 0.25, 21)] == [42, 0.5, 42]


def test_a_kernel_may_call_one_that_was_loaded(tmp_path, compiled):
    source = install(tmp_path)
    start(source).scale(1)
    assert start(source).scale_twice(3) == 12
    assert compiled == ["scale", "scale_twice"]


def test_a_helper_is_not_made_machine_code_alone(tmp_path):
    tiny = start(install(tmp_path))
    assert tiny.scale(21) == 42
    (helper,) = tiny.factor.overloads.values()
    assert not helper.library.get_pointer_to_function(helper.fndesc.mangled_name)


def test_a_change_to_a_neighbour_in_a_kernels_folder_is_noticed(tmp_path, compiled):
    source = install(tmp_path / "kernels")
    for text in ("SIDE = 6", "SIDE = 7", "SIDE = 6"):
        source.with_name("layout.py").write_text(text)
        start(source).scale(1)
    assert compiled == ["scale", "scale"]


def test_a_failed_write_leaves_no_old_code_in_use(tmp_path):
    resource = pytest.importorskip("resource")
    assert start(install(tmp_path, factor=2)).scale(10) == 20
    source = install(tmp_path, factor=3)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        answer = start(source).scale(10)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [answer, start(source).scale(10)] == [30, 30]


def test_code_that_was_imported_before_an_upgrade_is_not_cached_as_the_new(tmp_path):
    running = start(install(tmp_path, factor=2))
    source = install(tmp_path, factor=3)
    assert [running.scale(10), start(source).scale(10)] == [20, 30]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:300], lambda data: data[:200] + bytes(600) + data[800:]],
    ids=["emptied", "cut off", "zeroed"],
)
def test_a_damaged_kernel_is_compiled_again_once(tmp_path, cache, compiled, damage):
    source = install(tmp_path)
    start(source).scale(21)
    for file in cache.glob("*/*"):
        file.write_bytes(damage(file.read_bytes()))
    assert [start(source).scale(21), start(source).scale(21)] == [42, 42]
    assert compiled == ["scale", "scale"]


def test_a_kernel_runs_where_no_cache_can_be_made(tmp_path, cache):
    cache.touch()
    assert start(install(tmp_path)).scale(21) == 42


def test_only_our_own_unused_folders_are_removed(tmp_path, cache):
    start(install(tmp_path, factor=2)).scale(1)
    (used,) = cache.iterdir()
    start(install(tmp_path, factor=3)).scale(1)
    (unused,) = set(cache.iterdir()) - {used}
    foreign = cache / "another program"
    foreign.mkdir()
    for folder in cache.iterdir():
        os.utime(folder, (0, 0))
    start(install(tmp_path, factor=2)).scale(1)
    start(install(tmp_path, factor=4)).scale(1)
    assert [used.exists(), unused.exists(), foreign.exists()] == [True, False, True]


RACE = """
import os, pathlib, time
import tiny
from pipeline.core import jit

folder = pathlib.Path(tiny.__file__).parent

class Recording(jit.Compiler):
    def compile_extra(self, function):
        (folder / f"{os.getpid()}.compiled").touch()
        return super().compile_extra(function)

jit.Compiler = Recording
(folder / f"{os.getpid()}.ready").touch()
while len(list(folder.glob("*.ready"))) < 2:
    time.sleep(0.01)
assert tiny.scale(21) == 42
"""


@pytest.mark.slow
def test_two_workers_compile_a_kernel_once_and_say_so_once(tmp_path, monkeypatch, caplog):
    monkeypatch.syspath_prepend(install(tmp_path).parent)
    monkeypatch.setattr(jit.notices.filters[0], "_said", set())
    with caplog.at_level(logging.INFO, "pipeline"), LocalPool(2) as workers:
        for wait in [workers.submit(partial(exec, RACE, {})) for _ in range(2)]:
            wait()
    assert len(list(tmp_path.glob("*.compiled"))) == 1
    assert caplog.text.count("compiling the kernels") == 1
