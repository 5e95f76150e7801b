"""From scans to judged wines. The page, the API and the command line all come through here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from data.arrays import FloatArray
from data.lab import delta_e76
from data.spectra.replicates import averaged, grouped
from data.spectra.scan import Origin, Scan
from data.spectra.statements import marked_group
from data.styles import Style
from models.colour.batch.faults import scan_notes, scan_warnings, spectrum_warnings
from models.colour.batch.wine import Replicate, Wine
from models.colour.model import ColourModel
from models.colour.safety import Advice, Spare, safeties
from models.colour.verdict import Check, Verdict

THIN_PATH_MM = 1.0
OUTLIER_DISTANCE = 0.5
OUTLIER_FACTOR = 3
WIDEST_SPREAD = 1.0

Answers = Iterator[tuple[Check, Spare | Advice | None]]


def judge(model: ColourModel, scans: Sequence[Scan]) -> list[Wine]:
    """A wine for each group of replicates. A scan whose quantity is unknown is left out."""
    groups = grouped(scan for scan in scans if not scan.needs_quantity)
    if not groups:
        return []
    means = list(map(averaged, groups))
    thin = list(map(_colour_at_1mm, groups))
    # The model is asked once for the whole batch; `_wine` takes its answers in this same order.
    colours = [
        colour
        for (each, mean, _), other in zip(means, thin, strict=True)
        for colour in (mean, *other, *(each if len(each) > 1 else ()))
    ]
    checks = model.check_all(np.array(colours))
    answers = zip(checks, safeties(model, checks), strict=True)
    return [
        _wine(group, spectrum, bool(other), answers)
        for group, (_, _, spectrum), other in zip(groups, means, thin, strict=True)
    ]


def _colour_at_1mm(group: Sequence[Scan]) -> list[FloatArray]:
    """The wine's colour if each path that was only assumed is 1 mm, or nothing if none was."""
    assumed = [scan.points is not None and scan.path_origin is Origin.DEFAULT for scan in group]
    paths = [THIN_PATH_MM if each else None for each in assumed]
    return [averaged(group, paths)[1]] if any(assumed) else []


def _wine(
    group: Sequence[Scan], spectrum: FloatArray | None, assumed: bool, answers: Answers
) -> Wine:
    check, safety = next(answers)
    checks = (each for each, _ in answers)
    thin = next(checks) if assumed else None
    replicates = _replicates(group, check, checks)
    if_1mm = thin if thin and thin.leaning is Style.ROSE else None
    if if_1mm and check.probabilities:
        check, safety = replace(check, verdict=Verdict.BORDERLINE), None
    if spectrum is not None and check.meant:  # Nobody typed this colour.
        check = replace(check, meant=None)
    warnings = [
        *(spectrum_warnings(spectrum) if spectrum is not None else ()),
        *_of_each(group, scan_warnings),
        *_disagreements(replicates),
    ]
    name, notes = group[0].group or group[0].name, _of_each(group, scan_notes)
    return Wine(name, check, replicates, spectrum, if_1mm, tuple(warnings), tuple(notes), safety)


def _replicates(
    group: Sequence[Scan], mean: Check, checks: Iterator[Check]
) -> tuple[Replicate, ...]:
    """The farthest of three or more is an outlier if the others are far closer to each other."""
    if len(group) == 1:
        return (Replicate(group[0], mean),)
    own = [next(checks) for _ in group]
    colours = np.array([check.colour for check in own])
    distances = delta_e76(colours, mean.colour)
    farthest = int(distances.argmax())
    from_others = delta_e76(colours, np.delete(colours, farthest, axis=0).mean(axis=0))
    limit = max(OUTLIER_DISTANCE, OUTLIER_FACTOR * np.delete(from_others, farthest).max())
    outlier = farthest if len(group) > 2 and from_others[farthest] > limit else None
    return tuple(
        Replicate(scan, check, float(distances[at]), at == outlier)
        for at, (scan, check) in enumerate(zip(group, own, strict=True))
    )


def _disagreements(replicates: Sequence[Replicate]) -> Iterator[str]:
    if len(replicates) == 1:
        return
    spread = max(each.distance for each in replicates)
    if outlier := next((each for each in replicates if each.outlier), None):
        yield (
            f"Outlier: {outlier.scan.name} is ΔE*ab {outlier.distance:.2f} from the mean, "
            "and still counts in it."
        )
    elif spread > WIDEST_SPREAD:
        yield f"Replicates lie up to ΔE*ab {spread:.2f} from their mean. Are they one wine?"
    verdicts = dict.fromkeys(each.check.label.lower() for each in replicates)
    if len(verdicts) > 1:
        yield f"Replicates disagree: {', '.join(verdicts)}."
    marked = [each.scan.name for each in replicates if marked_group(each.scan.name)]
    if len(set(marked)) < len(marked):
        yield "Two replicates have the same name. Are they one wine?"


def _of_each(group: Sequence[Scan], remarks: Callable[[Scan], list[str]]) -> list[str]:
    """A remark that holds for every replicate is made once, and any other names its scan."""
    names: dict[str, list[str]] = {}
    for scan in group:
        for remark in remarks(scan):
            names.setdefault(remark, []).append(scan.name)
    return [
        remark if len(who) == len(group) else f"{', '.join(who[:3])}: {remark}"
        for remark, who in names.items()
    ]
