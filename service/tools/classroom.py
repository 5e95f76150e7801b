"""The runs of the Convergence page. Each is kept, so that a class on one lesson shares one."""

import threading
from functools import cache

from data.cultivar_wines import cultivar_wines
from models.cultivar import CULTIVAR
from models.cultivar.classroom import ClassroomRun, Pair, RecordedDescent, RunSettings, record
from models.cultivar.lessons import lesson_for
from models.cultivar.split import Split, Wines
from service import registry
from service.heavy import child

LIGHT_STEPS = 20_000
"""A longer descent would hold up other visitors, and so goes to the child process."""
MOST_KEPT = 256

_kept: dict[tuple[RunSettings, Pair | None], RecordedDescent] = {}
_keeping = threading.Lock()
# Light descents take turns: together they would be no faster, and would stall every other page.
_turn = threading.Lock()


def run(settings: RunSettings, pair: Pair) -> ClassroomRun:
    """A descent on all the measurements of the UCI wines, and one on this pair."""
    return ClassroomRun(settings, _recorded(settings, None), _recorded(settings, pair))


@cache
def split() -> Split:
    """The wines in lab units, split as the paper did."""
    return Split.of(Wines.of(cultivar_wines()), registry.pretrained(CULTIVAR).model.test_rows)


def _recorded(settings: RunSettings, pair: Pair | None) -> RecordedDescent:
    key = settings, pair
    if known := _kept.get(key):
        return known
    # A lesson is run once for the whole class, which must not wait for somebody's upload.
    if settings.recipe.steps > LIGHT_STEPS and not lesson_for(settings):
        return _keep(key, child.run(record, split(), settings, pair))
    with _turn:  # The one before may have asked for the same.
        return _kept.get(key) or _keep(key, record(split(), settings, pair))


def _keep(key: tuple[RunSettings, Pair | None], descent: RecordedDescent) -> RecordedDescent:
    with _keeping:
        _kept[key] = descent
        if len(_kept) > MOST_KEPT:
            del _kept[next(iter(_kept))]
    return descent
