"""The client library in client/, and the page that is made of it, this folder and a JSON export."""

import re

from pipeline.core.version import VERSION
from pipeline.preview.bundling import bundle, read


def page(export: str) -> str:
    parts = {
        "style": read("page/page.css"),
        "script": bundle("page/app.js"),
        "levels": export.replace("<", "\\u003c"),  # So that no text in it can end the element.
    }
    return re.sub(
        r"/\* (style|script|levels) \*/", lambda mark: parts[mark[1]], read("page/page.html")
    )


def client_module() -> str:
    return f"// The client library of levelsmith {VERSION}.\n\n" + bundle("client/index.js")


def client_declarations() -> str:
    return read("client/levelsmith.d.ts")
