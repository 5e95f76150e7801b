"""Recomputing every figure from the public data."""

from data.dataset import Dataset
from data.wine_quality import WineType, load_wine_quality
from models.family import Fit, Progress, TrainingSettings, part_of
from models.studies.papers import blanc_de_noir, cultivar, ensemble, quality_data, quality_models
from models.studies.papers.figures import Reproduction, Section


def fit(wines: Dataset, settings: TrainingSettings, progress: Progress) -> Fit[Reproduction]:
    """The reproduction as a study, which only the paper's own colours can be used for."""
    return Fit(reproduce(wines, progress), {})


def reproduce(reference: Dataset | None, progress: Progress) -> Reproduction:
    """Fit each paper's models anew, whichever are active. `reference` is the colour table."""
    red, count = load_wine_quality(WineType.RED), len(Section)
    pending = {
        Section.BLANC_DE_NOIR: blanc_de_noir.findings(reference, part_of(progress, 0, count)),
        Section.CULTIVAR: cultivar.findings(),
        Section.QUALITY_DATA: quality_data.findings(),
        Section.QUALITY_MODELS: quality_models.findings(red),
        Section.ENSEMBLE: ensemble.findings(red, part_of(progress, count - 1, count)),
    }
    sections = {}
    for done, (section, findings) in enumerate(pending.items()):
        progress(done / count, section.message)
        sections[section] = tuple(findings)
    return Reproduction(sections)
