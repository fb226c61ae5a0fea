"""Where the binary starts. It is two processes: a launcher that unpacks the files, and this one."""

import multiprocessing
import os
import signal
import sys
import threading
import time


def follow(launcher: int) -> None:
    """The launcher passes on every signal but SIGKILL, which would leave us running unseen."""
    if sys.platform == "win32":  # There a process keeps its parent's number for ever.
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, launcher)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
        signal.raise_signal(signal.SIGTERM)  # `os.kill` would leave the terminal unrestored.
    else:
        while os.getppid() == launcher:
            time.sleep(0.5)
        os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    multiprocessing.freeze_support()  # The simulator's workers are this binary too, and leave here.
    threading.Thread(target=follow, args=[os.getppid()], daemon=True).start()

    from pear_uno.cli import main

    main()
