"""Heavy requests take turns, so that they leave time, threads and memory for the light ones.

Python runs one thread at a time, so two heavy requests at once would finish no sooner.
"""

import math
import threading

from flask import Flask, Response, g, request

from service.refusal import refusal

MOST_WAITING = 12
_LIGHT_BYTES = 64_000
_BUSY = "The server is busy with other large uploads. Try again in a minute."


def install(server: Flask) -> None:
    """Let one heavy request run, let some wait, and refuse the others with 503."""
    turn, places = threading.Lock(), threading.Semaphore(1 + MOST_WAITING)

    @server.before_request
    def take_turn() -> Response | None:
        if not _is_heavy():
            return None
        if not places.acquire(blocking=False):
            return refusal(_BUSY, 503)
        turn.acquire()
        g.has_turn = True
        return None

    @server.teardown_request
    def end_turn(_: BaseException | None) -> None:
        if g.pop("has_turn", False):
            turn.release()
            places.release()


def _is_heavy() -> bool:
    """A long body, or any file: a small one may unpack to a large one.

    The body is read here, so that a slow connection holds up nobody.
    """
    too_large = (request.content_length or 0) > (request.max_content_length or math.inf)
    if request.method != "POST" or too_large:
        return False
    body = request.get_data()
    return (
        len(body) > _LIGHT_BYTES or request.mimetype.startswith("multipart/") or b";base64," in body
    )
