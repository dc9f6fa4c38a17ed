"""One game of each puzzle in the system's Firefox.

Playwright drives only its own build of Firefox, so this speaks Firefox's Marionette protocol, in
which each message is its length, a colon, and a list in JSON.
"""

import json
import socket
import subprocess

import pytest
from browsing import FIXED, KEYS, LOT, SMALL_SET, address, vehicle
from helpers import program, write

from pipeline.preview import page as page_text

PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("intl.accept_languages", "en");
user_pref("ui.prefersReducedMotion", 1);
"""
KEY_CODES = {
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
}


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # The greeting.
        self.call("NewSession", timeouts={"implicit": 10_000})

    def call(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def _receive(self):
        length = b""
        while (byte := self._stream.read(1)).isdigit():
            length += byte
        return json.loads(self._stream.read(int(length)))

    def find(self, selector):
        return self.call("FindElement", using="css selector", value=selector)["value"]

    def text(self, selector):
        [element] = self.find(selector).values()
        return self.call("GetElementText", id=element)["value"]

    def press(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def drag(self, start, end):
        actions = [
            {"type": "pointerMove", "origin": self.find(start), "x": 0, "y": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "origin": self.find(end), "x": 0, "y": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": actions}
        self.call("PerformActions", actions=[mouse])


@pytest.fixture
def firefox(tmp_path):
    write(tmp_path / "user.js", PREFERENCES)
    command = [program("firefox-esr"), "--headless", "--marionette", "--profile", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            listening = next(line for line in process.stdout if "Listening on port" in line)
            port = int(listening.split()[-1])
            with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
                yield Firefox(connection.makefile("rwb"))
        finally:
            process.terminate()


@pytest.mark.slow
def test_a_lot_by_keys_and_a_set_by_dragging(firefox, tmp_path):
    page = write(tmp_path / "page.html", page_text(json.dumps(FIXED))).as_uri()
    firefox.call("Navigate", url=page + address(LOT))
    for move in LOT["solution"]:
        car = f"[data-label={move[0]}]"
        firefox.drag(car, car)
        arrow = KEYS[vehicle(LOT, move[0])["orientation"]][move[1] == "+"]
        firefox.press(KEY_CODES[arrow] * int(move[2:]))
    assert "That is par!" in firefox.text("#message")

    firefox.call("Navigate", url=page + address(SMALL_SET))
    firefox.call("Refresh")  # Or so quick a press could be the second half of a double click.
    firefox.find(".set")
    firefox.press("h")
    assert "goes in row" in firefox.text("#message")
    for cell, tile in enumerate(SMALL_SET["solution"]):
        firefox.drag(f"[data-tile='{tile}']", f"#place-{cell}")
        if cell == 0:
            firefox.call("Refresh")
    assert f"Solved in {len(SMALL_SET['tiles'])} moves" in firefox.text("#message")
