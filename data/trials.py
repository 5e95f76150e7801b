"""What the names and columns of a bench trial say: the wine, the agent and its dose."""

import re
from typing import NamedTuple

from data.errors import InputError
from data.measurements import Measurement
from data.tables import TextColumn

MOST_POINTS = 500
DOSE = Measurement("dose", "Dose", "g/hL", decimals=1, low=0, high=1000)
AGENT = TextColumn("agent")

_UNTREATED = (
    r"control|kontrolle|untreated|unbehandelt|unfined|t[ée]moin|testigo|testimone|none|ohne"
)
_AMOUNT = r"(?P<amount>\d+(?:[.,p]\d+)?) ?(?:(?P<mass>m?g)[ _/-]?(?:per)?(?P<volume>h?l))?"
_IN_NAME = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:(?P<wine>.*?)[_ ,-]+)?(?:{_UNTREATED})(?:[_ -]+0)?",
        rf"(?:(?P<wine>.*)_)?(?P<agent>[^_]*[^\W\d][^_]*)_{_AMOUNT}",
        rf"(?:(?P<wine>.*?)[_ ,-]+)?(?P<agent>[^\W\d_]{{2,}})[_ -]*{_AMOUNT}",
    )
]
_IS_WINE = re.compile(r"(?:tank|lot|wine|wein|fass|cuve|sample|probe)\W*\d*", re.IGNORECASE)


class Treatment(NamedTuple):
    """The untreated wine has no agent, and belongs to every agent's series."""

    wine: str
    agent: str
    dose: float


def named_treatment(name: str) -> Treatment:
    """From a name like `Tank11_PVPP_20`, `Tank 11 PVPP 200 mg/L` or `Tank11_control`."""
    *_, last = re.split(r"/(?!h?l\b)", name, flags=re.IGNORECASE)
    parts = next((m.groupdict("") for each in _IN_NAME if (m := each.fullmatch(last))), None)
    if parts is None:
        raise InputError("fining.no_dose", name=name)
    unit = f"{parts['mass']}/{parts['volume']}" if parts.get("mass") else ""
    dose = DOSE.parse(f"{parts.get('amount', '0').replace('p', '.')} {unit}")
    wine, agent = parts["wine"], parts.get("agent", "")
    if _IS_WINE.fullmatch(agent):  # `Tank 11` is no eleventh gram of anything.
        if dose or not agent[-1].isdigit():
            raise InputError("fining.no_dose", name=name)
        wine, agent = agent, ""
    return Treatment(wine, agent, dose)


def is_untreated(agent: str) -> bool:
    """Whether a cell in the column of agents names none."""
    return re.fullmatch(rf"\W*|{_UNTREATED}", agent, re.IGNORECASE) is not None
