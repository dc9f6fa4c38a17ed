"""levelsmith makes, audits and exports puzzle levels.

The names below are the whole Python API. Every module of this package is internal.
"""

from pipeline.api import audit, build, export, show, solve
from pipeline.core.errors import BuildError, InputError, LevelsmithError
from pipeline.core.version import VERSION

__all__ = [
    "BuildError",
    "InputError",
    "LevelsmithError",
    "audit",
    "build",
    "export",
    "show",
    "solve",
]
__version__ = VERSION
