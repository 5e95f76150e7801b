"""Where each style lies on the a*b* plane, whatever its L*."""

from data.arrays import FloatArray
from data.styles import STYLES, Style
from models.colour.model import PERCENTILES, ColourModel

SHARE = (PERCENTILES[-1] - PERCENTILES[0]) / 100

_CORNERS_A, _CORNERS_B = [0, -1, -1, 0, 0], [0, 0, -1, -1, 0]


def style_outlines(model: ColourModel) -> dict[Style, FloatArray]:
    """The box, (5, 2), that spans the middle `SHARE` of each style's a* and of its b*."""
    return {
        style: percentiles[[_CORNERS_A, _CORNERS_B], [[1], [2]]].T
        for style, percentiles in zip(STYLES, model.percentiles, strict=True)
    }
