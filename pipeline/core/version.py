"""The two version numbers that every catalogue records."""

VERSION = "1.1.0"
"""The generator. Raise it with any change that makes a seed give other rows."""

FORMAT_VERSION = 1
"""The stored formats. Raise it, with a migration, when an older reader would misread a file."""

REVISION = 2
"""What the fields of a level promise. In revision 1, lots had two tags and sets no chains."""
