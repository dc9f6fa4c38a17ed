"""The failures that a user can mend. Each message says where, what and how."""


class LevelsmithError(Exception):
    """The base of every expected failure."""

    exit_status = 1


class InputError(LevelsmithError):
    """A file, option or folder cannot be used."""

    exit_status = 2


class BuildError(LevelsmithError):
    """A job ran and could not finish: a tier is short, the solvers disagree, workers die."""


class AmbiguousError(InputError):
    """The input can be read in two ways, and an option must choose."""


class TooLargeError(LevelsmithError):
    """A search reached its limit, so nothing is known about the level."""
