"""The layout of `--help`."""

import re
from dataclasses import fields

import click
import pytest
from click.testing import CliRunner

from pipeline.cli import main
from pipeline.contract.entry import ReadOptions

EVERYDAY = [
    "build",
    "edit",
    "audit",
    "solve",
    "vary",
    "show",
    "export",
    "preview",
    "stats",
    "client",
    "census",
]
STAGES = ["place", "sweep", "climb", "verify", "bucket"]
READ_LEVEL_FILES = [name for name in EVERYDAY + STAGES if name not in ("client", "census")]
READING_HEADING = "Options for other people's files"
NOT_OPTIONS = ("conventions", "catalogue")
READING_OPTIONS = {f"--{each.name}" for each in fields(ReadOptions) if each.name not in NOT_OPTIONS}


def help_sections(*command):
    """The commands or long options that the help lists, by heading."""
    result = CliRunner().invoke(main, [*command, "--help"])
    assert result.exit_code == 0
    return {
        heading: re.findall(r"^  (?:-\w, )?([\w-]+)", body, re.MULTILINE)
        for heading, body in re.findall(r"^(\w.*):\n((?:  .*\n)+)", result.output, re.MULTILINE)
    }


def options_of(name):
    return [each for each in main.commands[name].params if isinstance(each, click.Option)]


def test_everyday_commands_come_first_and_the_stages_have_their_own_heading():
    _, *commands = help_sections().items()
    assert commands == [("Commands", EVERYDAY), ("The stages of a build", STAGES)]


@pytest.mark.parametrize("name", main.commands)
def test_options_for_other_peoples_files_stand_apart(name):
    sections = help_sections(name)
    reading = READING_OPTIONS if name in READ_LEVEL_FILES else set()
    if name in ("show", "export", "preview"):  # Their --size is a filter too, among the others.
        reading = reading - {"--size"}
    if name == "export":
        reading = reading - {"--format"} | {"--input-format"}
    own = {option.opts[-1] for option in options_of(name)} - reading
    assert list(sections) == (["Options", READING_HEADING] if reading else ["Options"])
    assert sorted(sections["Options"]) == sorted({*own, "--help"})
    assert sorted(sections.get(READING_HEADING, [])) == sorted(reading)


def test_every_option_says_what_it_does():
    unexplained = [
        (name, option.name)
        for name in main.commands
        for option in options_of(name)
        if not (option.help or "").partition("[default")[0].strip()
    ]
    assert unexplained == []
