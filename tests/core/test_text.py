"""Turning bytes into text."""

import gzip
import tracemalloc

import pytest
from helpers import DATA, needs_data

from pipeline.core.errors import InputError
from pipeline.core.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("start", ["BMW", "MZ", "ID3", "PAR1", "OTTO"])
def test_text_may_begin_as_a_binary_format_does(tmp_path, start, encoding):
    text = f"{start},Käfer\nAudi,Señor\n"
    (tmp_path / "theme").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "theme") == text


def test_an_archive_is_refused(tmp_path):
    (tmp_path / "levels").write_bytes(gzip.compress(bytes(range(256)), mtime=0))
    with pytest.raises(InputError, match="not plain text"):
        read_text(tmp_path / "levels")


def test_a_small_file_takes_little_memory(tmp_path):
    (tmp_path / "small").write_text("AAoo")
    read_text(tmp_path / "small")  # The first call imports the library.
    tracemalloc.start()
    read_text(tmp_path / "small")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000_000


def test_the_limit_is_exact(tmp_path):
    (tmp_path / "file").write_text("12345")
    assert read_text(tmp_path / "file", 5) == "12345"
    with pytest.raises(InputError, match="limit of 4 bytes"):
        read_text(tmp_path / "file", 4)


@needs_data
@pytest.mark.parametrize(
    ("name", "word"),
    [("russian-cp1251", "собака"), ("polish-cp1250", "pies"), ("german-macroman", "Hund")],
)
def test_a_theme_in_an_old_code_page(name, word):
    path = DATA / "themes" / f"{name}.csv"
    text = path.read_bytes().decode(name.split("-")[1]).replace("\r\n", "\n").replace("\r", "\n")
    assert (read_text(path), word in text) == (text, True)
