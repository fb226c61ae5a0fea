# PyInstaller's recipe, run by build_binary.py.

import runpy
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

HERE = Path(SPECPATH)
SOURCE = HERE.parent / "src"
NOTICES = "THIRD-PARTY-NOTICES.txt"

# Of pyfiglet's hundreds of fonts, those that the screen names.
lettering = (SOURCE / "pear_uno/ui/screen/paint/figures.py").read_text("utf-8")
fonts = [font for font in collect_data_files("pyfiglet") if f'"{Path(font[0]).stem}"' in lettering]

# Reached only through optional imports in our libraries. Every start unpacks all that is left.
UNUSED = """
    _curses _distutils_hack _pytest bz2 curses distutils doctest ftplib hypothesis lzma mypy pdb PIL
    pkg_resources pydoc pygments pytest readline rich setuptools sqlite3 tarfile tkinter unittest
    xml xmlrpc
""".split()
if sys.platform != "win32":  # There trio calls the system through it.
    UNUSED.append("cffi")

# The catalogues, the phone's page and the bots' weights.
own_data = [
    (str(path), str(path.parent.relative_to(SOURCE)))
    for path in (SOURCE / "pear_uno").rglob("*.*")
    if path.suffix not in (".py", ".pyc", ".pot")
]

found = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(SOURCE)],
    datas=[*fonts, *collect_data_files("shamir_mnemonic"), *own_data],
    hiddenimports=["pyfiglet.fonts", *collect_submodules("pear_uno.cli")],
    excludes=UNUSED,
    # Otherwise each late import opens the binary again by name, and a game that is running would
    # crash once an update has put another file there.
    noarchive=True,
)

notices = runpy.run_path(str(HERE / "notices.py"))["notices"]
# With `noarchive`, only the graph still knows which source each compiled module came from.
bundled = [*found.scripts, *found.graph.make_pure_toc(), *found.binaries, *found.datas]
notices_file = Path(DISTPATH, NOTICES)
notices_file.write_text(notices(source for _, source, _ in bundled), "utf-8")

EXE(
    PYZ(found.pure),
    found.scripts,
    found.binaries,
    found.datas,
    [(NOTICES, str(notices_file), "DATA")],
    name="pear-uno",
    strip=sys.platform == "linux" and bool(shutil.which("strip")),
    upx=False,
    # Inflating the compiled extensions too would cost a tenth of a second at every start.
    cdict={"BINARY": True, "DATA": True, "EXTENSION": False},
)
