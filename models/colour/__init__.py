"""Does a wine look like a blanc de noir? After Hensel et al. 2025."""

from pydantic import Field

from models.colour.format_1 import Format1Model
from models.colour.model import ColourModel
from models.family import Family, TrainingSettings

MIN_WINES_PER_STYLE = 10


class ColourSettings(TrainingSettings):
    """The paper's SVM, and the tails of the style model."""

    C: float = Field(default=21, gt=0, le=1000, title="SVM penalty C")
    gamma: float = Field(default=0.8, gt=0, le=10, title="SVM kernel γ")
    degrees_of_freedom: float = Field(default=4, ge=1, le=100, title="Student-t degrees of freedom")
    seed: int = Field(default=0, ge=0, lt=2**32, title="Seed of the cross-validation")


BLANC_DE_NOIR = Family(
    name="blanc-de-noir",
    title="Blanc de Noir",
    label="style",
    model_type=ColourModel,
    settings_type=ColourSettings,
    fitting="models.colour.fit",
    older_types={1: Format1Model},
)
FAMILIES = (BLANC_DE_NOIR,)
