"""The product's server on a socket that it is handed. It has no ticker, so no night turns.

python -m benchmarks.one_server DESCRIPTOR
"""

import gc
import socket
import sys

import django


def main() -> None:
    # As `chronicle.cli` does.
    gc.set_threshold(10_000)
    django.setup()
    from benchmarks.history import NOW
    from chronicle import clock
    from chronicle.push.server import Server

    with clock.stopped_at(NOW), socket.socket(fileno=int(sys.argv[1])) as listener:
        Server().run([listener])


if __name__ == "__main__":
    main()
