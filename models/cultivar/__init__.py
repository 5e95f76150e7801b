"""Which cultivar is a wine, and which assays tell? One-vs-rest models, and adaptive testing."""

from pydantic import Field

from data.cultivar_wines import cultivar_wines
from data.limits import DESCENT_STEPS
from models.cultivar.model import CultivarModel
from models.family import Family, TrainingSettings

MIN_WINES_PER_CLASS = 5  # One for each fold.
MOST_CLASSES = 20
MOST_MEASUREMENTS = 50


class CultivarSettings(TrainingSettings):
    """The paper's models, and how thoroughly they are studied."""

    learning_rate: float = Field(default=0.0001, gt=0, le=10, title="Descent: learning rate")
    steps: int = Field(default=10_000, ge=1, le=DESCENT_STEPS, title="Descent: steps")
    l1_C: float = Field(default=0.1, ge=0.001, le=100, title="C of the L1 model")
    l2_C: float = Field(default=1, ge=0.001, le=100, title="C of the L2 model")
    seed: int = Field(default=15, ge=0, lt=2**31, title="Seed of the 80/20 split")
    repeats: int = Field(default=10, ge=1, le=10, title="Repeats of 5-fold cross-validation")
    resamples: int = Field(default=200, ge=2, le=1000, title="Bootstrap resamples")
    path_density: int = Field(default=10, ge=1, le=10, title="Values of C a decade")


CULTIVAR = Family(
    name="cultivar",
    title="Cultivar",
    label="cultivar",
    model_type=CultivarModel,
    settings_type=CultivarSettings,
    fitting="models.cultivar.fit",
    builtin=cultivar_wines,
)
FAMILIES = (CULTIVAR,)
