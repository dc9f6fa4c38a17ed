"""The entry point, which installs a Ctrl-C handler before anything slow is imported."""

import _thread
import sys


def run() -> None:
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    try:
        import signal

        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = _interrupt_again
        try:
            from pipeline.cli import main

            main(prog_name="levelsmith")
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Only Python's own teardown is left.
    except (KeyboardInterrupt, Exception) as error:
        # A library that is interrupted while it loads may raise another error, such as ImportError.
        if not (interrupted or isinstance(error, KeyboardInterrupt)):
            raise
        print("interrupted", file=sys.stderr)
        sys.exit(130)


def _interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
    """Raise again a Ctrl-C that landed in a finaliser or a C callback, where Python drops it."""
    if lost.exc_type is KeyboardInterrupt:
        from threading import Timer

        Timer(0.05, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)


if __name__ == "__main__":
    run()
