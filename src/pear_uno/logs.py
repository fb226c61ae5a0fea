"""The log file. Nothing is ever logged to the terminal, which belongs to the players."""

import logging
from contextlib import suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from pear_uno.home import home


def log_path() -> Path:
    return home() / "pear-uno.log"


class _LogFile(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        log_path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        log_path().touch(mode=0o600)
        return super()._open()

    def rotate(self, source: str, dest: str) -> None:
        # Windows refuses while another copy has the log open. It then grows until that one ends.
        with suppress(PermissionError):
            super().rotate(source, dest)


def start_logging() -> None:
    logging.raiseExceptions = False  # A full disk must not spill over the screen.
    logging.basicConfig(
        handlers=[
            _LogFile(log_path(), maxBytes=2**20, backupCount=1, encoding="utf-8", delay=True)
        ],
        format="%(asctime)s %(process)d %(levelname)s %(name)s: %(message)s",
    )
    logging.captureWarnings(True)
    logging.getLogger("pear_uno").setLevel(logging.INFO)
