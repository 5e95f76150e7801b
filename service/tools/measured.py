"""A measured wine on its way between the server and a page, or from one page to another."""

import datetime
from collections.abc import Callable, Sequence
from typing import Annotated, Self

from pydantic import Field

from data.arrays import FloatArray
from data.chemistry import ANALYSES
from data.dates import day_of, folder_date
from data.errors import InputError
from data.lab import Lab, parse_colour
from data.measurements import Measurement
from data.spectra.colorimetry import WAVELENGTHS
from data.tanks import VOLUME, tank_key
from service.tools.cellar_reading import why_uncertain
from service.tools.check import Checked
from service.tools.held import POINT, PackedSpectrum, Part, Text, pack, unpack

ERROR = Measurement("error", "ΔE*ab", low=0, high=100)
_BY_KEY = {each.key: each for each in ANALYSES}


class Measured(Part):
    """`spectrum` is transmittance at 10 mm, packed. `error` is that of an estimated colour.

    `lot` is the id of the lot that it is the last measurement of, if it is one's.
    """

    name: Text = ""
    colour: tuple[float, float, float] | None = None
    spectrum: PackedSpectrum = ""
    error: Annotated[float, Field(ge=0, le=100)] = 0
    analyses: dict[Text, float] = Field(default_factory=dict)
    litres: Annotated[int, Field(ge=0, le=10**7)] = 0
    day: datetime.date | None = None
    simulated: bool = False
    source: Text = ""
    lot: Text = ""

    @classmethod
    def of(cls, holder: object, **more: object) -> Self:
        """From anything that has some of these fields, such as a tank or a lot's measurement."""
        known = {name: getattr(holder, name) for name in cls.model_fields if hasattr(holder, name)}
        spectrum = known.pop("spectrum", None)
        packed = "" if spectrum is None else pack(spectrum[None], POINT)[0]
        return cls.model_validate(known | {"spectrum": packed} | more)

    @property
    def lab(self) -> Lab | None:
        """The colour, if it is a possible one."""
        return self.colour and parse_colour(self.colour)

    @property
    def transmittance(self) -> FloatArray | None:
        """The spectrum."""
        if not self.spectrum:
            return None
        return unpack([self.spectrum], len(WAVELENGTHS), POINT)[0].astype(float).clip(0, 10)

    @property
    def known_analyses(self) -> dict[str, float]:
        """The analyses, if they are ours and possible."""
        if self.analyses.keys() - _BY_KEY.keys():
            raise InputError("batch.damaged")
        return {key: _BY_KEY[key].parse(value) for key, value in self.analyses.items()}


def of_batch(checked: Checked) -> list[Measured]:
    """Each wine with the date and the volume that its file gave. One in doubt refuses them all."""
    dates, found = [each.date for each in checked.details], []
    names = _apart_by_folder(list(checked.wines.names))
    for at, details in enumerate(checked.details):
        wine = checked[at]
        if not wine.check.has_colour:
            raise InputError("lots.no_colour", name=wine.name)
        if why := why_uncertain(wine):
            raise InputError(why)
        day = day_of(details.date, wine.name, dates)
        own = {"colour": wine.check.colour, "litres": VOLUME.parse(details.volume or 0)}
        found.append(Measured.of(wine, **own, day=day, name=names[at]))
    return found


def linked_colour(setting: Callable[[str], str]) -> list[Measured]:
    """The wine that a link from the Check has brought in its address, if it has."""
    try:
        colour = parse_colour(list(map(setting, Lab._fields)))
        return [Measured(colour=colour, error=ERROR.parse(setting("error") or 0))]
    except InputError:
        return []


def stored(wines: Sequence[Measured]) -> list[dict[str, object]]:
    """As JSON."""
    return [each.stored() for each in wines]


def _apart_by_folder(paths: Sequence[str]) -> list[str]:
    """Each name without its folders, but for those that tell it from a namesake and are no days."""
    split = [path.split("/") for path in paths]
    folders = [[each for each in parts[:-1] if not folder_date(f"{each}/")] for parts in split]
    places: dict[str, set[str]] = {}
    for path, own in zip(paths, folders, strict=True):
        places.setdefault(tank_key(path), set()).add(" ".join(own))
    return [
        " ".join([*own, parts[-1]]) if len(places[tank_key(path)]) > 1 else parts[-1]
        for path, parts, own in zip(paths, split, folders, strict=True)
    ]
