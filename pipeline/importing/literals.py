"""Finding the literals in JavaScript, TypeScript or Python, and spelling them as JSON5.

The text is only split into tokens. None of it is ever run.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOKEN = r'''(?x)
    (?P<comment> \#[^\n]* | /\*(?s:.*?)(?:\*/|\Z) | %s )
  | (?P<string> (?P<quote>"""|\'\'\'|`) (?s:\\.|.)*? (?:(?P=quote)|\Z)
              | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? )
  | (?P<cast> as\ const\b )
  | (?P<key> [0-9]+(?=\s*:) )
  | (?P<number> [0-9][\w.]* )
  | (?P<word> [\w$]+ )
  | (?P<space> \s+ )
  | (?P<sign> => | . )
'''
_JAVASCRIPT, _PYTHON = re.compile(_TOKEN % r"//[^\n]*"), re.compile(_TOKEN % "(?!)")
_BLANK = ("comment", "cast", "space")
_FROM_PYTHON = {"True": "true", "False": "false", "None": "null", "(": "[", ")": "]"}
_FROM_PYTHON["/"] = "/ "  # JSON5 must not take the division `//` for a comment.
_ESCAPED = {'"': '\\"', "\n": "\\n"}
_BEFORE_A_VALUE = ("", "=", "(", ",", ":", "?", "|", "return", "default", "yield")
_DEPTH_CHANGE = dict.fromkeys("([{", 1) | dict.fromkeys(")]}", -1)


class Token(NamedTuple):
    kind: str
    text: str
    line: int

    def as_json5(self) -> str:
        """Spell the token so that it takes up as many lines as before."""
        if self.kind in _BLANK:
            return re.sub(".", " ", self.text)
        if self.kind == "key":  # JSON5 has no numbers for keys.
            return f'"{self.text}"'
        if self.kind != "string":
            return _FROM_PYTHON.get(self.text, self.text)
        quote = self.text[:3] if self.text.startswith(('"""', "'''")) else self.text[0]
        if not self.text[len(quote) :].endswith(quote) or (quote == "`" and "${" in self.text):
            return self.text  # The string is unclosed or computed, so the parser must refuse it.
        inside = self.text[len(quote) : -len(quote)]
        escaped = re.sub(r'\\.|["\n]', lambda found: _ESCAPED.get(found[0], found[0]), inside)
        return f'"{escaped}"' + "\n" * inside.count("\n")


def tokens_of(text: str, is_python: bool = False) -> Iterator[Token]:
    """Split text into tokens. In Python, `//` divides and does not begin a comment."""
    line = 1
    for found in (_PYTHON if is_python else _JAVASCRIPT).finditer(text):
        yield Token(found.lastgroup or "", found[0], line)
        line += found[0].count("\n")


def literals_in(text: str, is_python: bool) -> Iterator[list[Token]]:
    """Yield each outermost list, object, string and number, as its tokens."""
    tokens, before = tokens_of(text, is_python), ""
    for token in tokens:
        if token.kind in ("string", "number"):
            yield [token]
        elif _opens_literal(token.text, before):
            literal, depth = [token], 1
            while depth and (token := next(tokens, Token("", "", 0))).text:
                literal.append(token)
                depth += _DEPTH_CHANGE.get(token.text, 0)
            yield literal
        if token.kind not in _BLANK:
            before = token.text


def _opens_literal(bracket: str, before: str) -> bool:
    """Tell a literal's bracket from that of an index, a call or a block of code."""
    if (before, bracket) in (("=", "("), ("=>", "[")):
        return True
    return bracket in ("[", "{") and before in _BEFORE_A_VALUE
