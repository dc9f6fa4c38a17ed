"""XML as the objects and lists that JSON would have. No entity is expanded, and nothing opened."""

import re
from typing import Any, NoReturn
from xml.parsers import expat

from pipeline.core.errors import InputError, Where
from pipeline.core.json_text import MAX_NESTING, Node, node_at

_START = re.compile(r"\s*<([?!]|[^\W\d])")
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_STANDALONE = '<?xml version="1.0" standalone="yes"?>\n'
"""This replaces the file's declaration. Without it, expat would drop an unknown entity from an
attribute if the file named an external DTD."""
_UNKNOWN_ENTITY = re.compile(rb"&(?!#|(?:amp|lt|gt|quot|apos);)([^;]{1,40});")
_TEXT = "text"


def recognise(start: str) -> bool:
    return bool(_START.match(start))


class _Element:
    def __init__(self, line: int, attributes: dict[str, str]) -> None:
        self.line = line
        self.values: dict[str, list[Any]] = {}
        self.text: list[str] = []
        for name, text in attributes.items():
            if name.partition(":")[0] not in ("xmlns", "xsi"):
                self.add(name, text)

    def add(self, name: str, value: object) -> None:
        """Add an attribute or a child, under its name without any namespace prefix."""
        self.values.setdefault(name.rpartition(":")[2], []).append(value)

    def value(self) -> str | list[Any] | Node:
        """Return the element's text if it has nothing else. A tag that is repeated makes a list."""
        text = "".join(self.text).strip()
        if not self.values:
            return text
        if text:
            self.add(_TEXT, text)
        fields = {name: each if len(each) > 1 else each[0] for name, each in self.values.items()}
        first, *others = self.values.values()
        return first if len(first) > 1 and not others else node_at(self.line, fields)


def load(file: str, text: str) -> object:
    parser, unclosed = expat.ParserCreate(), [_Element(1, {})]
    text = _STANDALONE + _DECLARATION.sub(lambda old: re.sub(".", " ", old[0]), text)

    def refuse(cause: str, fix: str) -> NoReturn:
        raise InputError(cause, fix, Where(file, parser.CurrentLineNumber - 1))

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(unclosed) > MAX_NESTING:
            refuse(f"this XML is nested over {MAX_NESTING} deep", "give the part with the levels")
        unclosed.append(_Element(parser.CurrentLineNumber - 1, attributes))

    def end(tag: str) -> None:
        value = unclosed.pop().value()
        unclosed[-1].add(tag, value)

    def entity(name: str, *_: object) -> None:
        refuse(f"this XML has the entity {name!r}, and none is expanded", "write its text out")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda data: unclosed[-1].text.append(data)
    parser.EntityDeclHandler = entity
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        if reason == expat.errors.XML_ERROR_UNDEFINED_ENTITY and (
            unknown := _UNKNOWN_ENTITY.search(text.encode(), parser.ErrorByteIndex)
        ):
            entity(unknown[1].decode())
        cause = f"this is not valid XML ({reason}, column {error.offset + 1})"
        raise InputError(cause, "fix it there", Where(file, error.lineno - 1)) from None
    ((root,),) = unclosed[0].values.values()
    return root
