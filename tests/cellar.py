"""Made-up wines, and what the tests of Admin do with them."""

import json
import time
from functools import cache

import numpy as np

from data.chemistry import CHEMISTRY
from data.dataset import Dataset
from data.export import to_csv
from data.lab import LAB
from data.measurements import Measurement
from data.messages import Message
from data.styles import STYLES
from data.uploads import Upload
from models import training
from models.colour import BLANC_DE_NOIR
from service.registry import versions

PASSWORD = "a cool, dark cellar"
TANKS = Message("text", text="tanks")
QUICK_CULTIVAR = {"repeats": 1, "resamples": 2, "path_density": 1, "steps": 100}


def _named(measurements, values, labels):
    names = tuple(f"Secret tank {row + 1}" for row in range(len(values)))
    return Dataset(tuple(measurements), values, np.array(labels), names)


def colours(each=15, seed=0):
    """Wines of the three styles."""
    centres = np.repeat([[98.6, -0.9, 5.5], [97.5, 0.6, 5.0], [91, 7, 8]], each, axis=0)
    values = np.random.default_rng(seed).normal(centres, [0.4, 0.4, 0.9]).round(3)
    return _named(LAB, values, np.repeat(list(map(str, STYLES)), each))


def grapes(classes=("Riesling", "Silvaner"), each=10, columns=3):
    """Cultivars that the built-in data lacks, by assays that it lacks."""
    assays = [Measurement(f"ester_{at}", f"Ester {at}", decimals=3) for at in range(columns)]
    centres = np.repeat(np.arange(len(classes)) * 2 + 10, each)[:, None]
    values = np.random.default_rng(0).normal(centres, 1, (len(centres), columns)).round(3)
    return _named(assays, values, np.repeat(classes, each))


def scored(count=130):
    """Wines whose score follows their alcohol."""
    random = np.random.default_rng(0)
    usual = np.array([8, 0.5, 0.3, 2.5, 0.08, 15, 60, 0.996, 3.3, 0.6, 11])
    spread = [0.2, 0.3, 0.5, 0.4, 0.3, 0.4, 0.4, 0.003, 0.05, 0.3, 0.2]
    values = (usual * (1 + random.uniform(-1, 1, (count, 11)) * spread)).round(4)
    scores = np.rint(values[:, -1] - 5 + random.normal(0, 0.4, count)).clip(3, 8)
    return _named(CHEMISTRY, values, scores)


def as_file(wines, label, name="cellar.csv", more=""):
    """The wines as a lab would upload them, with `more` lines at the end."""
    names = wines.names or [f"Tank {row}" for row in range(len(wines))]
    rows = zip(names, *wines.values.T.tolist(), wines.labels.tolist(), strict=True)
    header = ["name", *(each.title for each in wines.measurements), label]
    return Upload(name, (to_csv(header, rows) + more).encode())


@cache
def colour_bundle(seed=0):
    return training.train(BLANC_DE_NOIR, colours(seed=seed))


def add_version(seed=0):
    """Store a colour model of `colours(seed=seed)` as a candidate."""
    row = versions.new_row(BLANC_DE_NOIR, colour_bundle(seed), colours(seed=seed), TANKS, "Tester")
    return versions.add(row)


def eventually(look, seconds=60):
    """The first true value of `look()`."""
    deadline = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return seen


def callback_request(callback, values):
    """What a browser posts for one of `/_dash-dependencies`, with these values by component id."""

    def filled(dependency):
        is_pattern = dependency["id"].startswith("{")
        return [] if is_pattern else dependency | {"value": values.get(dependency["id"])}

    names = [] if callback["no_output"] else callback["output"].strip(".").split("...")
    outputs = [filled(dict(zip(("id", "property"), n.split("."), strict=True))) for n in names]
    return {
        "output": callback["output"],
        "outputs": outputs[0] if len(outputs) == 1 else outputs,
        "inputs": list(map(filled, callback["inputs"])),
        "state": list(map(filled, callback["state"])),
        "changedPropIds": ["{id}.{property}".format(**callback["inputs"][0])],
    }


def press(client, trigger, values, url="", **options):
    """Call the first callback that this component triggers. Gives the response."""
    callbacks = json.loads(client.get(f"{url}/_dash-dependencies").text)
    callback = next(
        each
        for each in callbacks
        if each["inputs"][0]["id"] == trigger and not each["clientside_function"]
    )
    body = callback_request(callback, {trigger: 1} | values)
    return client.post(f"{url}/_dash-update-component", json=body, **options)


def sign_in(client, typed=PASSWORD, **options):
    return press(client, "admin-sign-in", {"admin-password": typed}, **options)
