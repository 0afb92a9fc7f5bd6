"""Serve the page on this machine only."""

import logging
import sys
import threading
import webbrowser

from waitress.server import BaseWSGIServer, create_server

from deltak.output import say
from deltak.practice.mock import Mock
from deltak.practice.session import Practice
from deltak.practice.web.app import LARGEST_REQUEST, make_app
from deltak.practice.web.guard import HOST
from deltak_core.errors import InputError


def serve(practice: Practice, mock: Mock | None, port: int) -> None:
    app = make_app(practice, mock)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # requests wait by design
    try:
        server = create_server(app, host=HOST, port=port, max_request_body_size=2 * LARGEST_REQUEST)
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {error.strerror}. Choose another, or leave out --port."
        ) from None
    assert isinstance(server, BaseWSGIServer)
    address = f"http://{HOST}:{server.getsockname()[1]}/{'mock' if mock else ''}"
    say(f"Practice is at {address}\nPress Ctrl-C to stop. Your progress is saved as you go.")
    sys.stdout.flush()
    if sys.stdout.isatty():
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run()
