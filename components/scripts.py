"""The browser's scripts: ES modules that lie beside their components, and load where used.

    PLAYER = Script("cultivar/convergence/player.js")  # Its path under components/.

    PLAYER.callback("load", Input(FRAMES, "data"))  # Calls the export `load(frames)`.
    html.Button("Back", **PLAYER.action("step", by=-1))  # A click calls `step(button)`, which
                                                         # reads `button.dataset.by`.
    html.Div(..., **PLAYER.needed)  # Is shown once the script has run, and so is listening.
    html.Div(..., **words(left=say("player.left", steps="{steps}")))
                                    # `say(element, "left", { steps })` words it, in or on the Div.

A callback or a click waits for its script, and calls keep their order. A callback may be `async`;
it cannot read `dash_clientside.callback_context`. Scripts import each other by relative path.
What they share lies in components/ itself: `dash.js`, `words.js`, `request.js` and others.

All scripts are served under one digest of their contents. So a browser keeps them for good, and
never mixes two releases: a tab that asks for a script of an earlier one reloads itself.
"""

import hashlib
import json
import posixpath
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dash import clientside_callback
from flask import Blueprint, Response, abort
from plotly.offline import get_plotlyjs, get_plotlyjs_version

_FOLDER = Path(__file__).parent
_SOURCES = {
    path.relative_to(_FOLDER).as_posix(): path.read_text("utf-8")
    for path in sorted(_FOLDER.rglob("*.js"))
}
_IMPORT = re.compile(r'^(?:import|export|\}) (?:[^"\n]*from )?"(\.[^"]+)";', re.MULTILINE)
_A_YEAR = 365 * 24 * 3600

ROOT_URL = f"/scripts/{hashlib.sha256(json.dumps(_SOURCES).encode()).hexdigest()[:12]}"
PLOTLY_URL = f"/scripts/plotly-{get_plotlyjs_version()}.min.js"

routes = Blueprint("scripts", __name__)


@dataclass(frozen=True)
class Script:
    """A module, by its path under `components/`."""

    path: str

    def __post_init__(self) -> None:
        if self.path not in _SOURCES:
            raise LookupError(f"There is no components/{self.path}.")

    @property
    def url(self) -> str:
        """Where this release serves it."""
        return f"{ROOT_URL}/{self.path}"

    @property
    def needed(self) -> dict[str, Any]:
        """The attribute of an element that works only once this script has run."""
        return {"data-script": self.path}

    def action(self, function: str, /, **data: object) -> dict[str, Any]:
        """The attributes of an element that is handed to `function` when it is clicked."""
        attributes = {f"data-{name.replace('_', '-')}": value for name, value in data.items()}
        return {"data-action": self._export(function), **attributes}

    def callback(self, function: str, *dependencies: Any, given: Any = (), **options: Any) -> None:
        """A `clientside_callback`. `function` gets the constants in `given`, then the values."""
        call = f"dash_clientside.scripts.call({json.dumps(self._export(function))}"
        source = f"(...values) => {call}, ...{json.dumps(list(given))}, ...values)"
        clientside_callback(source, *dependencies, **options)

    def _export(self, name: str) -> str:
        if not re.search(rf"^export (?:async )?\w+ {name}\b", _SOURCES[self.path], re.MULTILINE):
            raise LookupError(f"components/{self.path} exports no {name}.")
        return f"{self.path}#{name}"


def words(**texts: str) -> dict[str, Any]:
    """The attribute that hands texts to scripts. They fill in what is left in braces."""
    return {"data-words": json.dumps(texts, ensure_ascii=False)}


def head(first: Script) -> str:
    """The tags that fetch the first script with its imports at once, and say what others import."""
    loaded = _with_imports(first.path)
    later = {path: sorted(_with_imports(path) - loaded) for path in _SOURCES}
    contents = json.dumps({"files": later, "plotly": PLOTLY_URL})
    links = (f'<link rel="modulepreload" href="{Script(path).url}" />' for path in sorted(loaded))
    return "\n".join([*links, f'<script type="application/json" id="scripts">{contents}</script>'])


def _with_imports(path: str) -> set[str]:
    found, unread = set(), [path]
    while unread:
        if (each := unread.pop()) not in found:
            found.add(each)
            imports = _IMPORT.findall(_SOURCES[each])
            unread += [posixpath.normpath(f"{each}/../{name}") for name in imports]
    return found


@routes.get("/scripts/<path:_>")
def _of_another_release(_: str) -> Response:
    abort(404)


@routes.get(f"{ROOT_URL}/<path:path>")
def _module(path: str) -> Response:
    return _for_good(_SOURCES[path].encode() if path in _SOURCES else abort(404))


@routes.get(PLOTLY_URL)
def _plotly() -> Response:
    return _for_good(get_plotlyjs().encode())


def _for_good(source: bytes) -> Response:
    kept = {"Cache-Control": f"public, max-age={_A_YEAR}, immutable"}
    return Response(source, mimetype="text/javascript", headers=kept)
