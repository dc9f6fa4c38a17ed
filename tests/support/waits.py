"""Watching how the main thread waits. On Windows, Ctrl-C cannot interrupt a wait."""

import math
import threading
from unittest import mock


def timeouts_of_waits(call):
    """The timeout of each wait that the main thread starts during a call."""
    timeouts, real_wait = [], threading.Condition.wait

    def wait(condition, timeout=None):
        if threading.current_thread() is threading.main_thread():
            timeouts.append(math.inf if timeout is None else timeout)
        return real_wait(condition, timeout)

    with mock.patch.object(threading.Condition, "wait", wait):
        call()
    return timeouts
