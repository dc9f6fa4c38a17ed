"""levelsmith makes, audits and exports puzzle levels.

The names below are the whole Python API. Every module of this package is internal.
"""

from pipeline.core.version import VERSION

# The command can handle Ctrl-C only after this file has run. The file therefore imports nothing
# slow, not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from pipeline.api import audit, build, edit, export, show, solve, vary
    from pipeline.core.errors import BuildError, InputError, LevelsmithError

__all__ = [
    "BuildError",
    "InputError",
    "LevelsmithError",
    "audit",
    "build",
    "edit",
    "export",
    "show",
    "solve",
    "vary",
]
__version__ = VERSION


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pipeline import api
    from pipeline.core import errors

    return getattr(errors if name.endswith("Error") else api, name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
