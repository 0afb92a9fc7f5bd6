"""Serve the page on this machine only."""

import logging
import os
import socket
import sys
import threading
import webbrowser
import zlib
from contextlib import suppress
from pathlib import Path

from waitress.server import BaseWSGIServer, create_server

from deltak.output import say
from deltak.practice.mock import Mock
from deltak.practice.session import Practice
from deltak.practice.web.app import LARGEST_REQUEST, make_app
from deltak.practice.web.guard import HOST
from deltak_core.errors import InputError

_PORTS = range(20_000, 32_000)  # below those that systems hand out for themselves


def serve(practice: Practice, mock: Mock | None, port: int) -> None:
    app = make_app(practice, mock)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # requests wait by design
    listener = listen(port, practice.store.path)
    server = create_server(app, sockets=[listener], max_request_body_size=2 * LARGEST_REQUEST)
    assert isinstance(server, BaseWSGIServer)
    address = f"http://{HOST}:{listener.getsockname()[1]}/{'mock' if mock else ''}"
    say(f"Practice is at {address}\nPress Ctrl-C to stop. Your progress is saved as you go.")
    sys.stdout.flush()
    if sys.stdout.isatty():
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()


def listen(port: int, store: Path) -> socket.socket:
    """Unless told, on the same port as last time, where an open page will look for it."""
    if not port:
        with suppress(OSError):
            usual = _PORTS[zlib.crc32(bytes(store.resolve())) % len(_PORTS)]
            return socket.create_server((HOST, usual))
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise InputError(
            f"Port {port} cannot be used: {reason}. Choose another, or leave out --port."
        ) from None
