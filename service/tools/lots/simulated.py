"""A simulated cellar, which a visitor sees in the place of the private one."""

import contextlib
from collections.abc import Iterator
from datetime import date, timedelta

from sqlalchemy import Connection

from data.lab import Lab
from data.lots import EventKind, Lot, LotEvent, LotMeasurement
from data.messages import say
from service.store import database, lots
from service.tools.lots.edits import usual_vintage

_DAYS_AGO = (100, 72, 45, 20, 3)
# Each tank's litres, and its a* at each of those days.
_TANKS = (
    (4200, (1.2, 0.6, 0.2, 0.0, -0.1)),
    (2600, (2.4, 1.5, 0.9, 0.6, 0.5)),
    (3100, (1.9, 1.0, 0.7, 0.9, 1.4)),
    (1800, (4.6, 3.9, 3.6, 1.2, 0.7)),
    (1200, (6.8, 5.7, 5.1, 4.8, 4.6)),
    (5000, (3.1, 2.5, 2.2, 2.0, 2.0)),
)
_ANALYSES = {"alcohol": 12.4, "residual_sugar": 3.2, "total_acidity": 6.6, "volatile_acidity": 0.3}
_ANALYSES |= {"pH": 3.24, "free_sulfur_dioxide": 32, "total_sulfur_dioxide": 108, "density": 0.9912}


@contextlib.contextmanager
def simulated_cellar() -> Iterator[Connection]:
    """A store of its own in memory, which ends with the request."""
    days = [date.today() - timedelta(days=ago) for ago in _DAYS_AGO]
    made, measured, events = [], [], []
    for number, (litres, reds) in enumerate(_TANKS, start=1):
        id = f"simulated-{number}"
        made.append(Lot(say("lots.tank", number=number), usual_vintage(days[0]), litres, id=id))
        for at, (day, a) in enumerate(zip(days, reds, strict=True)):
            colour = Lab(98.6 - 0.68 * a, a, 4.1 + 0.12 * number + 0.05 * at)
            analyses = _ANALYSES if day == days[-1] else {}
            measured.append(LotMeasurement(id, day, colour, analyses=analyses, simulated=True))
        events.append(LotEvent(id, days[1] - timedelta(days=6), EventKind.RACKING))
        if reds[2] - reds[3] > 1:
            events.append(LotEvent(id, days[3] - timedelta(days=8), EventKind.FINING))
    with database.scratch() as connection:
        lots.add(connection, made, "")
        lots.add(connection, measured, "")
        lots.add(connection, events, "")
        yield connection
