"""The reference client: one page, made of the files in this folder and a JSON export."""

import re
from importlib.resources import files

_ENTRY = "app.js"
_IMPORT = re.compile(r'^import [^;]*"\./([\w-]+\.js)";\n', re.MULTILINE)


def page(export: str) -> str:
    parts = {
        "style": _read("page.css"),
        "script": "\n".join(_modules(_ENTRY, {}).values()),
        "levels": export.replace("<", "\\u003c"),  # So that no text in it can end the element.
    }
    return re.sub(r"/\* (style|script|levels) \*/", lambda mark: parts[mark[1]], _read("page.html"))


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """A page opened from a file cannot import, so each module follows those that it needs."""
    if name not in found:
        source = _read(name)
        for needed in _IMPORT.findall(source):
            _modules(needed, found)
        found[name] = f"// ---- {name} ----\n" + _IMPORT.sub("", source)
    return found


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")
