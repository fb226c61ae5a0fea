"""Builds pear-uno as one file for this kind of machine, in dist/ or in the folder given."""

import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else HERE.parent / "dist"
    with tempfile.TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={folder}", f"--workpath={work}"]
        PyInstaller.__main__.run([*options, str(HERE / "pear-uno.spec")])
    binary = folder / ("pear-uno.exe" if sys.platform == "win32" else "pear-uno")
    print(f"Built {binary} ({binary.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
