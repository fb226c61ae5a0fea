"""Third-party notices, made from the list of files that really went into the binary."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

PREFACE = """\
Third-party notices for pear-uno

The binary contains the software below, unchanged, each under its own licence. The source of each
Python package is published under the name and version given.

urwid is under the GNU Lesser General Public License. To run pear-uno with another copy of it,
install that copy beside pear-uno's source and run `make binary`, or run pear-uno from the source.
"""


def notices(sources: Iterable[str]) -> str:
    """`sources`: where each bundled module, library and data file came from."""
    paths = {Path(source).resolve() for source in sources if source and source != "-"}
    sections = [_python()]
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = {Path(file.locate()).resolve() for file in package.files or ()}
        if package.name != "pear-uno" and files & paths:
            sections.append((f"{package.name} {package.version}", "\n\n".join(_licences(package))))
            paths -= files
    python = Path(sys.base_prefix).resolve()
    for path in sorted(paths):
        if re.match(r"lib(?!python).*\.(so|dylib|dll)", path.name):
            sections.append((path.name, _system_licence(path, path.is_relative_to(python))))
    rule = "=" * 79
    return PREFACE + "".join(f"\n{rule}\n{name}\n{rule}\n\n{text}\n" for name, text in sections)


def _python() -> tuple[str, str]:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    licence = next(file for place in places for file in place.glob("LICENSE*"))
    return f"Python {platform.python_version()}", _read(licence)


def _licences(package: metadata.Distribution) -> Iterator[str]:
    about = package.metadata
    texts = [
        _read(Path(file.locate()))
        for file in package.files or ()
        if file.parts[0].endswith(".dist-info")
        and re.search("licen[cs]e|copying|notice", str(file), re.IGNORECASE)
    ]
    named = about.get_all("License-Expression") or about.get_all("License") or []
    if not texts and not named:
        raise SystemExit(f"{package.name} is in the binary, but states no licence")
    yield from texts or named
    if parts := sorted(set(_compiled_in(package))):
        yield "Compiled into it:\n" + "\n".join(parts)


def _compiled_in(package: metadata.Distribution) -> Iterator[str]:
    """A wheel lists the libraries that it links statically in a CycloneDX bill of materials."""
    for file in package.files or ():
        if "sboms" in file.parts and file.suffix == ".json":
            for part in json.loads(file.read_text()).get("components", ()):
                terms = [
                    entry.get("expression") or entry["license"].get("id", "")
                    for entry in part.get("licenses", ())
                ]
                yield f"  {part['name']} {part.get('version', '')}  {', '.join(terms)}".rstrip()


def _system_licence(library: Path, came_with_python: bool) -> str:
    if shutil.which("dpkg-query"):
        found = subprocess.run(
            ["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True
        )
        notice = Path("/usr/share/doc", found.stdout.partition(":")[0], "copyright")
        if not came_with_python and notice.is_file():
            # Debian keeps the long licences in one place, and only points there.
            text = _read(notice)
            common = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", text)))
            return "\n\n".join([text, *(_read(p) for p in map(Path, common) if p.is_file())])
    return "Used by Python; its terms are at https://docs.python.org/3/license.html"


def _read(path: Path) -> str:
    return path.read_text("utf-8", errors="replace").strip()
