"""One line of the doctor's report. It stands apart so that `--help` need not load the network."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    subject: str
    ok: bool | None  # None: switched off, or working with less than it could have.
    verdict: str
    advice: str = ""  # Something to try.
