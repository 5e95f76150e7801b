"""The four papers' figures beside ours."""

from data.messages import Message
from models.colour import BLANC_DE_NOIR
from models.family import Family, TrainingSettings
from models.requirements import THE_REFERENCE_WINES
from models.studies.papers.figures import Reproduction

# The other three papers' data is built in, so the reference table is all that a run needs.
REPRODUCTION = Family(
    name="papers",
    title=Message("family.papers"),
    label=BLANC_DE_NOIR.label,
    model_type=Reproduction,
    settings_type=TrainingSettings,
    fitting="models.studies.papers.fit",
    study_of=BLANC_DE_NOIR,
    of_papers=True,
    requirements=THE_REFERENCE_WINES,
)
FAMILIES = (REPRODUCTION,)
