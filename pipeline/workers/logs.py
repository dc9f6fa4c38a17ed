"""Bringing the log records of spawned workers to the parent."""

import logging
import multiprocessing
from collections.abc import Callable
from logging.handlers import QueueHandler, QueueListener
from multiprocessing.queues import Queue

from multiprocessing_logging import MultiProcessingHandler

import pipeline.core.notices  # noqa: F401 (its filter drops a notice that another worker gave)

PACKAGE = "pipeline"


class Replay(logging.Handler):
    """Treats a worker's record as if it had been logged here."""

    def emit(self, record: logging.LogRecord) -> None:
        logging.getLogger(record.name).handle(record)


def receive_logs() -> tuple["Queue[logging.LogRecord]", Callable[[], None]]:
    """A queue to hand to `send_logs`, and a function that stops reading it once it is empty."""
    queue: Queue[logging.LogRecord] = multiprocessing.get_context("spawn").Queue()
    try:
        queue.qsize()
    except NotImplementedError:  # On macOS, where MultiProcessingHandler could not close.
        listener = QueueListener(queue, Replay())
        listener.start()
        return queue, listener.stop
    # `install_mp_handler` and the handler's own queue work only under fork, so ours replaces it.
    handler = MultiProcessingHandler("workers", Replay())
    handler.queue = queue
    return queue, handler.close


def send_logs(queue: "Queue[logging.LogRecord]", level: int) -> None:
    logger = logging.getLogger(PACKAGE)
    logger.addHandler(QueueHandler(queue))
    logger.setLevel(level)
    logger.propagate = False
