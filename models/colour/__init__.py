"""Does a wine look like a blanc de noir? After Hensel et al. 2025."""

from pydantic import Field

from data.messages import Message
from data.styles import STYLES
from models.colour.format_1 import Format1Model
from models.colour.model import ColourModel
from models.family import Family, TrainingSettings
from models.requirements import Requirements

MIN_WINES_PER_STYLE = 10


class ColourSettings(TrainingSettings):
    """The paper's SVM, and the tails of the style model."""

    C: float = Field(default=21, gt=0, le=1000, title="setting.colour_c")
    gamma: float = Field(default=0.8, gt=0, le=10, title="setting.colour_gamma")
    degrees_of_freedom: float = Field(
        default=4, ge=1, le=100, title="setting.colour_degrees_of_freedom"
    )
    seed: int = Field(default=0, ge=0, lt=2**32, title="setting.colour_seed")


BLANC_DE_NOIR = Family(
    name="blanc-de-noir",
    title=Message("family.colour"),
    label="style",
    model_type=ColourModel,
    settings_type=ColourSettings,
    fitting="models.colour.fit",
    requirements=Requirements(STYLES, least_a_class=MIN_WINES_PER_STYLE, varied=True),
    older_types={1: Format1Model},
)
FAMILIES = (BLANC_DE_NOIR,)
