"""A log for notices that many workers may give, but that a user should read only once."""

import logging


class _FirstTimeOnly(logging.Filter):
    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        is_new = record.getMessage() not in self._said
        self._said.add(record.getMessage())
        return is_new


notices = logging.getLogger(__name__)
notices.addFilter(_FirstTimeOnly())
