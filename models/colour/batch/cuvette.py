"""Whether a wine whose path length nobody gave may have been measured in a thin cuvette."""

from collections.abc import Mapping, Sequence

import numpy as np

from data.arrays import BoolArray, FloatArray, ObjectArray, objects, repeated
from data.lab import chroma_and_hue
from data.spectra.replicates import averaged
from data.spectra.scan import Scan
from data.styles import Style
from models.colour.checks import Checks
from models.colour.model import ColourModel
from models.colour.verdict import Reason

THIN_PATH_MM = 1.0

_DARKEST_PINK, _MOST_YELLOW, _YELLOWEST_HUE = 78, 30, 72


def thin_readings(
    model: ColourModel, groups: Mapping[int, Sequence[Scan]], checks: Checks
) -> ObjectArray:
    """Each wine's `Check` if its assumed paths are 1 mm, where that is a likely wine, else None.

    It is if it then leans to rosé; or is a deeper pink than the model knows while at 10 mm it is
    no rosé; or has some colour while at 10 mm it has none.
    """
    found, colours = repeated(None, len(checks)), {}
    for wine, group in groups.items():
        if any(assumed := [scan.is_path_open for scan in group]):
            colours[wine] = averaged(group, [THIN_PATH_MM if a else None for a in assumed])[1]
    if not (colours := {wine: each for wine, each in colours.items() if not np.isnan(each[0])}):
        return found
    thin, thick = (
        model.check_all(np.array(list(colours.values()))),
        checks.take(np.array([*colours])),
    )
    is_pale = (thick.reasons == Reason.COLOURLESS) & (thin.in_range | (thin.reasons == Reason.FAR))
    is_pink = _is_pink(thin.colours) & (thick.leanings != Style.ROSE)
    likely = (thin.leanings == Style.ROSE) | is_pink | is_pale
    found[list(colours)] = objects(
        c if is_so else None for c, is_so in zip(thin, likely, strict=True)
    )
    return found


def _is_pink(colours: FloatArray) -> BoolArray:
    """Ten times an ordinary pale wine is mostly darker or yellower than any rosé."""
    (lightness, a, b), hue = colours.T, chroma_and_hue(colours)[1]
    is_red = (hue <= _YELLOWEST_HUE) | (b < 0)
    return (lightness >= _DARKEST_PINK) & (b <= _MOST_YELLOW) & is_red & (a > 5)
