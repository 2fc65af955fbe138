"""Breaks off a player's Python code when it overstays its time or the match is stopped.

A thread cannot be killed, but an exception can be raised in it. That ends any Python loop; a call that is
blocked outside Python, such as time.sleep, has to return first.
"""

import ctypes
import threading
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

_lock = threading.Lock()
_is_overdue_by_thread: dict[int, Callable[[], bool]] = {}
_patrol: threading.Thread | None = None


class Overtime(BaseException):
    """Not an Exception, so that a player's own `except Exception` does not swallow it."""


def _raise_in(thread: int, exception: type[BaseException] | None) -> None:
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), exception and ctypes.py_object(exception))


def _go_round() -> None:
    global _patrol
    while True:
        time.sleep(0.02)
        with _lock:
            if not _is_overdue_by_thread:
                _patrol = None
                return
            for thread, is_overdue in list(_is_overdue_by_thread.items()):
                if is_overdue():
                    del _is_overdue_by_thread[thread]
                    _raise_in(thread, Overtime)


def watched(call: Callable[[], Result], is_overdue: Callable[[], bool]) -> Result:
    """Runs `call`, raising Overtime in it once `is_overdue` holds."""
    global _patrol
    thread = threading.get_ident()
    try:
        with _lock:
            _is_overdue_by_thread[thread] = is_overdue
            if _patrol is None or not _patrol.is_alive():
                _patrol = threading.Thread(target=_go_round, name="inarow watchdog", daemon=True)
                _patrol.start()
        return call()
    finally:
        with _lock:
            was_broken_off = _is_overdue_by_thread.pop(thread, None) is None
        if was_broken_off:
            # The exception may still be on its way, and must not land in whatever this thread does next.
            _raise_in(thread, None)
