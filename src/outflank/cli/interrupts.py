"""Makes Ctrl-C end a command at once and in silence, wherever it lands."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130

_AGAIN_SECONDS = 0.01
_PATIENCE_SECONDS = 2


@contextmanager
def quiet_ctrl_c() -> Iterator[None]:
    """Leave the block without an error after Ctrl-C. Afterwards, Ctrl-C kills the process.

    Python's own way is not enough while Numba loads or compiles: an import may turn the interrupt
    into another error and catch that, and a destructor or a callback from LLVM prints it and
    carries on. So it is raised again until the block is left.
    """
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield  # a background job, which must go on ignoring it
        return
    pressed = repeating = False

    def interrupt(*_: object) -> None:
        nonlocal pressed, repeating
        cleaning_up = repeating and sys.exception() is not None
        pressed, repeating = True, False
        repeat_after(_PATIENCE_SECONDS)
        if not cleaning_up:
            raise KeyboardInterrupt

    def repeat_after(seconds: float) -> None:
        def repeat() -> None:
            nonlocal repeating
            repeating = True
            _thread.interrupt_main()

        timer = threading.Timer(seconds, repeat)
        timer.daemon = True
        timer.start()

    def on_unraisable(event: "sys.UnraisableHookArgs") -> None:
        if event.exc_type is KeyboardInterrupt:
            repeat_after(_AGAIN_SECONDS)
        elif not pressed:
            sys.__unraisablehook__(event)

    sys.unraisablehook = on_unraisable
    signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    except BaseException:
        if not pressed:
            raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
