"""Real traffic for the server benchmarks: recorded from a browser, then sent again without one."""

import http.client
import itertools
import json
import pkgutil
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import Browser, Locator, Page, ViewportSize

from benchmarks.servers import ROOT
from data.arrays import FloatArray

CALLBACK = "/_dash-update-component"
_KEEP_EXAMPLE = "(field) => dash_clientside.scripts.call('number_field.js#keepExample', field)"
PAGES = [
    "/" if module.name == "home" else "/" + module.name.replace("_", "-")
    for module in pkgutil.iter_modules([ROOT / "pages"])
    if module.name not in ("guarded", "not_found_404")
]
WINDOW: ViewportSize = {"width": 1440, "height": 900}
_CONTROLS = ".slider input, .chips, .control select, .number-field input"


@dataclass(frozen=True)
class Recording:
    """The callback requests of opening a page, of moving its sliders, and of its other controls."""

    opening: list[bytes] = field(default_factory=list)
    sliders: list[bytes] = field(default_factory=list)
    others: list[bytes] = field(default_factory=list)


class Reply(NamedTuple):
    """How long a request took, and its reply as sent."""

    seconds: float
    body: bytes


class Connection:
    """One visitor's kept-alive connection."""

    def __init__(self, url: str) -> None:
        self._http = http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)

    def post(
        self,
        body: bytes,
        path: str = CALLBACK,
        kind: str = "application/json",
        *,
        compressed: bool = True,
        refusable: bool = False,
    ) -> Reply:
        """Send a request. A failure raises, and so does a refusal unless one is expected."""
        headers = {"Content-Type": kind, "Accept-Encoding": "zstd, br, gzip" if compressed else ""}
        start = time.perf_counter()
        self._http.request("POST", path, body, headers)
        reply = self._http.getresponse()
        content = reply.read()
        if reply.status >= (500 if refusable else 400):
            raise RuntimeError(f"{path} answered {reply.status} to {body[:200]!r}")
        return Reply(time.perf_counter() - start, content)


def record(browser: Browser, url: str, moves: int = 3, only: str = _CONTROLS) -> Recording:
    """Open a page and change its controls."""
    recording = Recording()
    with browser.new_page(viewport=WINDOW) as page:
        traffic = Traffic(page)
        page.goto(url, wait_until="networkidle")
        recording.opening.extend(traffic.settle())
        for is_slider in change_controls(page, moves, only):
            (recording.sliders if is_slider else recording.others).extend(traffic.settle())
    return recording


def with_values(recorded: bytes, values: dict[str, str]) -> bytes:
    """A recorded request with other values for some inputs, by their ids."""
    request = json.loads(recorded)
    inputs = {str(each["id"]): each for each in request["inputs"]}
    for name, value in values.items():
        inputs[name]["value"] = value
    return json.dumps(request).encode()


def change_controls(page: Page, moves: int, only: str = _CONTROLS) -> Iterator[bool]:
    """Change each control in view, to values drawn at random. Yields whether it was a slider."""
    random = np.random.default_rng(0)
    for index in itertools.count():
        control = page.locator(only).filter(visible=True).nth(index)
        if not control.count():
            return
        is_slider = control.get_attribute("type") == "range"
        for _ in _change(control, random.random(moves)):
            yield is_slider


class Traffic:
    """Collects the callback requests of a page."""

    def __init__(self, page: Page) -> None:
        self._page, self._sent = page, list[bytes]()
        self._waiting = 0
        page.on("request", lambda request: self._note(request.url, 1, request.post_data_buffer))
        page.on("requestfinished", lambda request: self._note(request.url, -1))
        page.on("requestfailed", lambda request: self._note(request.url, -1))

    def settle(self) -> list[bytes]:
        """Wait until the page is quiet, and take the requests since the last time."""
        seen = -1
        while self._waiting or seen != len(self._sent):
            seen = len(self._sent)
            self._page.wait_for_timeout(60)
        sent, self._sent = self._sent, []
        return sent

    def _note(self, url: str, change: int, body: bytes | None = None) -> None:
        if CALLBACK in url:
            self._waiting += change
            self._sent += [body] if body else []


def _change(control: Locator, shares: FloatArray) -> Iterator[None]:
    for share in shares:
        if not control.count():
            return
        if control.get_attribute("type") == "range":
            box = control.bounding_box() or {"width": 0}
            control.click(position={"x": 1 + share * (box["width"] - 2), "y": 10})
        elif options := control.locator("option:enabled").all():
            control.select_option(options[int(share * len(options))].get_attribute("value"))
        elif chips := control.locator("label").count():
            control.locator("label").nth(int(share * chips)).click()
        elif text := control.input_value() or control.get_attribute("placeholder"):
            control.evaluate(_KEEP_EXAMPLE)
            control.fill(f"{float(text.replace('−', '-')) * (0.999 + share / 500):.5g}")
            control.press("Enter")
        yield
