"""The version numbers that every catalogue records."""

VERSION = "1.4.0"
"""The generator's version. Raise it with any change that makes a seed give other rows."""

FORMAT_VERSION = 1
"""The file formats' version. Raise it, with a migration, if older readers would misread a file."""

REVISION = 5
"""The revision of what a level's fields promise. Each puzzle audits a level by its revision."""
