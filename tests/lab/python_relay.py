"""PyPI's `nostr-relay` with its stock settings, until stdin closes. `make lab` installs it.

python python_relay.py HOST     prints its URL
"""

import socket
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

VENV = Path(__file__).resolve().parent / ".nostr-relay"
PORT = 6969


def main(host):
    [stock] = VENV.glob("lib/*/site-packages/nostr_relay/config.yaml")
    with TemporaryDirectory() as folder:
        Path(folder, "config.yaml").write_text(stock.read_text().replace("127.0.0.1", host))
        argv = [VENV / "bin" / "nostr-relay", "-c", "config.yaml", "serve"]
        with subprocess.Popen(argv, cwd=folder, stdout=sys.stderr) as relay:
            while not is_listening(host):
                if relay.poll() is not None:
                    sys.exit("nostr-relay did not start")
                time.sleep(0.1)
            print(f"ws://{host}:{PORT}", flush=True)
            sys.stdin.read()
            relay.terminate()


def is_listening(host):
    with socket.socket() as probe:
        return probe.connect_ex((host, PORT)) == 0


if __name__ == "__main__":
    main(sys.argv[1])
