"""Files that another program has open, which Windows will neither replace nor rename."""

import subprocess
import sys
import threading

from pear_uno.home import home, write_private
from pear_uno.logs import log_path


def test_a_file_is_replaced_though_another_copy_is_reading_it():
    path = home() / "settings.json"
    write_private(path, b"old")
    with path.open("rb") as reader:
        threading.Timer(0.1, reader.close).start()
        write_private(path, b"new")
    assert path.read_bytes() == b"new"


def test_a_full_log_takes_more_though_another_copy_has_it_open():
    write_private(log_path(), bytes(2**20))
    code = "import logging, pear_uno.logs as logs; logs.start_logging(); logging.error('the cause')"
    with log_path().open("ab"):
        subprocess.run([sys.executable, "-c", code], check=True)
    assert b"the cause" in log_path().read_bytes()
