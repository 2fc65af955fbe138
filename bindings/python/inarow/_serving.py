"""Any player as a UGI bot."""

import signal
import sys
import threading
from contextlib import redirect_stdout

from . import _native
from ._seats import AnyPlayer, seat


def serve_ugi(player: AnyPlayer, game: str = "connect4") -> None:
    """Makes this program a UGI bot until the host says quit. Meanwhile, print() goes to standard error."""
    seated = seat(player, game)
    sys.stdout.flush()
    # Python cannot run its handler for Ctrl-C while the library waits for input.
    is_main = threading.current_thread() is threading.main_thread()
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL) if is_main else None
    try:
        with redirect_stdout(sys.stderr):
            _native.serve_ugi(seated, game)
    finally:
        if handler is not None:
            signal.signal(signal.SIGINT, handler)
