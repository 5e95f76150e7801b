"""The model study of Hensel et al. 2025: four pipelines, each tuned and tested on many splits."""

from pydantic import Field

from data.messages import Message
from models.colour import BLANC_DE_NOIR
from models.family import Family, TrainingSettings
from models.studies.colour.results import ColourStudy


class StudySettings(TrainingSettings):
    """How many 70/30 splits to run. A split of the spectral pipelines takes far longer."""

    repeats: int = Field(default=100, ge=2, le=100, title="setting.colour_study_repeats")
    spectral_repeats: int = Field(
        default=5, ge=0, le=100, title="setting.colour_study_spectral_repeats"
    )
    seed: int = Field(default=0, ge=0, lt=2**31, title="setting.colour_study_seed")


COLOUR_STUDY = Family(
    name="colour-study",
    title=Message("family.colour_study"),
    label="style",
    model_type=ColourStudy,
    settings_type=StudySettings,
    fitting="models.studies.colour.fit",
    study_of=BLANC_DE_NOIR,
    requirements=BLANC_DE_NOIR.requirements,
)
FAMILIES = (COLOUR_STUDY,)
