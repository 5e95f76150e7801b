"""Which cultivar is a wine, and which assays tell? One-vs-rest models, and adaptive testing."""

from pydantic import Field

from data.cultivar_wines import cultivar_wines
from data.limits import DESCENT_STEPS
from data.messages import Message
from models.cultivar.model import CultivarModel
from models.family import Family, TrainingSettings
from models.requirements import Requirements

MIN_WINES_PER_CLASS = 5  # One for each fold.
MOST_MEASUREMENTS = 50


class CultivarSettings(TrainingSettings):
    """The paper's models, and how thoroughly they are studied."""

    learning_rate: float = Field(
        default=0.0001, gt=0, le=10, title="setting.cultivar_learning_rate"
    )
    steps: int = Field(default=10_000, ge=1, le=DESCENT_STEPS, title="setting.cultivar_steps")
    l1_C: float = Field(default=0.1, ge=0.001, le=100, title="setting.cultivar_l1_c")
    l2_C: float = Field(default=1, ge=0.001, le=100, title="setting.cultivar_l2_c")
    seed: int = Field(default=15, ge=0, lt=2**31, title="setting.cultivar_seed")
    repeats: int = Field(default=10, ge=1, le=10, title="setting.cultivar_repeats")
    resamples: int = Field(default=200, ge=2, le=1000, title="setting.cultivar_resamples")
    path_density: int = Field(default=10, ge=1, le=10, title="setting.cultivar_path_density")


CULTIVAR = Family(
    name="cultivar",
    title=Message("family.cultivar"),
    label="cultivar",
    model_type=CultivarModel,
    settings_type=CultivarSettings,
    fitting="models.cultivar.fit",
    builtin=cultivar_wines,
    requirements=Requirements(
        class_range=(2, 20), least_a_class=MIN_WINES_PER_CLASS, most_measurements=MOST_MEASUREMENTS
    ),
)
FAMILIES = (CULTIVAR,)
