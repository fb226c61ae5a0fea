"""The real binary, for tests/lab."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from tests.release.old_releases import unpack_release

BUILD = Path(__file__).parents[2] / "packaging" / "build_binary.py"
GLIBC_EXTRAS = ("libm.so.6", "librt.so.1", "libutil.so.1")


def built(tmp_path_factory):
    """Once in a run, however many workers ask."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "dist"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "pear-uno").exists():
            subprocess.run([sys.executable, BUILD, folder], check=True)
    return folder / "pear-uno"


def old_release_built(version, folder):
    source = unpack_release(version, folder)
    only_its_source = os.environ | {"PYTHONPATH": str(source / "src")}
    subprocess.run(
        [sys.executable, source / "packaging" / BUILD.name], env=only_its_source, check=True
    )
    return source / "dist" / "pear-uno"


def next_version(binary):
    """Another file that still runs."""
    return binary.read_bytes() + b"a later version"


def on_a_bare_machine(binary, root):
    """A command that runs it where there is only the C library and zlib, and only loopback."""
    linked = re.findall(r"/\S+", subprocess.check_output(["ldd", binary], text=True))
    libc = next(Path(path) for path in linked if "/libc.so" in path)
    for library in (*map(Path, linked), *map(libc.with_name, GLIBC_EXTRAS)):
        copy = root / library.relative_to("/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, copy)
    for folder in ("dev", "proc", "tmp"):
        (root / folder).mkdir()
    shutil.copy(binary, root)
    enter = """
        PATH=$PATH:/usr/sbin:/sbin
        ip link set lo up; mount --rbind /dev "$0/dev"; mount --rbind /proc "$0/proc"
        exec env -i TERM=xterm-256color LANG=C.UTF-8 HOME=/tmp "$(command -v chroot)" "$0" \
            /pear-uno "$@"
    """
    return ("unshare", "--map-root-user", "--mount", "--net", "sh", "-ec", enter, str(root))
