"""The settings that the Procfile hands to gunicorn."""

import socket
import struct
from typing import Any

from gunicorn.http.unreader import SocketUnreader

_SILENCE_SECONDS = 3

# Each thread that receives a body holds this much, and a copy. gunicorn's own choice is 1 MB.
SocketUnreader.max_body_chunk = 128_000


def when_ready(server: Any) -> None:
    """Give up on headers that stall, which gunicorn would await in one of its threads for ever.

    Each connection inherits this from the socket that accepts it.
    """
    for listener in server.LISTENERS:
        listener.setsockopt(
            socket.SOL_SOCKET, socket.SO_RCVTIMEO, struct.pack("ll", _SILENCE_SECONDS, 0)
        )
