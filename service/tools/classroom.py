"""What the classroom pages are about, and the runs of the Convergence page.

Runs on the wines are kept, so that a class on one lesson shares one. Those on an own table are not.
"""

import threading
from collections.abc import Sequence
from functools import cache, lru_cache

from data.cultivar_wines import cultivar_wines
from data.errors import InputError
from models.bundle import Bundle
from models.cultivar import CULTIVAR
from models.cultivar.classroom import (
    ClassroomRun,
    Pair,
    PictureChoice,
    RecordedDescent,
    RunSettings,
    record,
)
from models.cultivar.landscape import Landscape, landscape
from models.cultivar.lessons import lesson_for
from models.cultivar.model import CultivarModel
from models.cultivar.split import Split, Wines
from models.cultivar.subject import OwnTable, Subject
from service import registry
from service.access import password
from service.heavy import child
from service.tools.own_table import unseal

LIGHT_STEPS = 20_000
"""A longer descent would hold up other visitors, and so goes to the child process."""
MOST_KEPT = 256

# The work of a step is its rows × classes, and so much besides. Recording is worth so many steps.
_STEP_WORK, _RECORDING_STEPS = 500, 1000
_LIGHT_WORK, _MOST_WORK = 1000 * LIGHT_STEPS, 2_000_000_000

_kept: dict[tuple[RunSettings, Pair | None], RecordedDescent] = {}
_keeping = threading.Lock()
# Light descents take turns: together they would be no faster, and would stall every other page.
_turn = threading.Lock()
_kept_landscape = lru_cache(maxsize=128)(landscape)


def own_table(sealed: object) -> OwnTable:
    """The table that a browser has sent back."""
    return unseal(sealed, password.secret())


def studied(sealed: object) -> Subject:
    """The visitor's own table if there is one, or else the wines of the active model."""
    return own_table(sealed).subject if sealed else _subject(registry.active(CULTIVAR))


def descended(sealed: object) -> Subject:
    """The visitor's own table if there is one, or else the UCI wines."""
    return own_table(sealed).subject if sealed else _uci()


def runs(
    subject: Subject, settings: Sequence[RunSettings], shown: PictureChoice
) -> tuple[list[ClassroomRun], Landscape]:
    """A run for each of the settings, and the loss around the first."""
    split = subject.split
    if not subject.is_own:
        found = [run(each, shown.pair) for each in settings]
        pair = found[0].two_features
        return found, _kept_landscape(split, settings[0], shown.pair, shown.cultivar, pair)
    a_step = len(split.train) * split.train.class_count + _STEP_WORK
    steps = sum(each.recipe.steps for each in settings)
    if steps > (most := round(_MOST_WORK // a_step, -3)):
        raise InputError("convergence.too_long", most=most)
    if a_step * (steps + _RECORDING_STEPS * len(settings)) > _LIGHT_WORK:
        return child.run(_run_afresh, split, settings, shown)
    with _turn:
        return _run_afresh(split, settings, shown)


def run(settings: RunSettings, pair: Pair) -> ClassroomRun:
    """A descent on all the measurements of the UCI wines, and one on this pair."""
    return ClassroomRun(settings, _recorded(settings, None), _recorded(settings, pair))


@cache
def _uci() -> Subject:
    return _subject(registry.pretrained(CULTIVAR))


def _subject(bundle: Bundle[CultivarModel]) -> Subject:
    is_public = bundle.manifest.data_digest == cultivar_wines().digest
    rows = Wines.of(cultivar_wines()) if is_public else None
    return Subject(bundle.model, bundle.manifest.parameters, rows, bundle)


def _run_afresh(
    split: Split, settings: Sequence[RunSettings], shown: PictureChoice
) -> tuple[list[ClassroomRun], Landscape]:
    found = [
        ClassroomRun(each, record(split, each, None), record(split, each, shown.pair))
        for each in settings
    ]
    return found, landscape(split, settings[0], shown.pair, shown.cultivar, found[0].two_features)


def _recorded(settings: RunSettings, pair: Pair | None) -> RecordedDescent:
    key, split = (settings, pair), _uci().split
    if known := _kept.get(key):
        return known
    # A lesson is run once for the whole class, which must not wait for somebody's upload.
    if settings.recipe.steps > LIGHT_STEPS and not lesson_for(settings):
        return _keep(key, child.run(record, split, settings, pair))
    with _turn:  # The one before may have asked for the same.
        return _kept.get(key) or _keep(key, record(split, settings, pair))


def _keep(key: tuple[RunSettings, Pair | None], descent: RecordedDescent) -> RecordedDescent:
    with _keeping:
        _kept[key] = descent
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]
    return descent
