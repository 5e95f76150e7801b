"""The statistics of the data explorer, after sections 3 and 4 of the quality paper."""

from data.messages import Message
from models.colour import BLANC_DE_NOIR
from models.family import Family, TrainingSettings
from models.requirements import THE_REFERENCE_WINES
from models.studies.explore.results import Exploration

# The tests are a study, which spares a web worker SciPy. The reference table is all that a run
# needs, since the other data sets are built in.
EXPLORATION = Family(
    name="explorer",
    title=Message("family.explorer"),
    label=BLANC_DE_NOIR.label,
    model_type=Exploration,
    settings_type=TrainingSettings,
    fitting="models.studies.explore.fit",
    study_of=BLANC_DE_NOIR,
    of_papers=True,
    requirements=THE_REFERENCE_WINES,
)
FAMILIES = (EXPLORATION,)
