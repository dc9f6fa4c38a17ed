"""Joining JavaScript modules into one, since a page opened from a file cannot import."""

import posixpath
import re
from importlib.resources import files

_IMPORT = re.compile(r'^import [^;]*"(\.[\w./-]+\.js)";\n', re.MULTILINE)
_EXPORT_KEYWORD = re.compile(r"^export (?=class|const|function)", re.MULTILINE)


def read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def bundle(entry: str) -> str:
    """Each module follows those that it needs, in one scope. Only `export { … }` stays public."""
    return "\n".join(_modules(entry, {}).values())


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    if name not in found:
        source = read(name)
        for needed in _IMPORT.findall(source):
            path = posixpath.join(posixpath.dirname(name), needed)
            _modules(posixpath.normpath(path), found)
        found[name] = f"// ---- {name} ----\n" + _EXPORT_KEYWORD.sub("", _IMPORT.sub("", source))
    return found
