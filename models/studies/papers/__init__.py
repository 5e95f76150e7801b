"""The four papers' figures beside ours."""

from models.colour import BLANC_DE_NOIR
from models.family import Family, TrainingSettings
from models.studies.papers.figures import Reproduction

# The other three papers' data is built in, so the reference table is all that a run needs.
REPRODUCTION = Family(
    name="papers",
    title="The papers' figures",
    label=BLANC_DE_NOIR.label,
    model_type=Reproduction,
    settings_type=TrainingSettings,
    fitting="models.studies.papers.fit",
    study_of=BLANC_DE_NOIR,
    of_papers=True,
)
FAMILIES = (REPRODUCTION,)
