"""Room for many sockets, as a seed and a punch through a symmetric NAT need."""

import sys


def allow_open_files(count: int) -> None:
    """Most systems start a process with room for only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(count, hard) if hard > 0 else count, hard)
            )
