"""The Blanc de Noir Check's reply, the same for the API and the command line."""

from collections.abc import Mapping, Sequence
from typing import Self

import numpy as np

from data.errors import InputError, Problem
from data.lab import Lab
from data.styles import Style
from models.blanc_de_noir import BLANC_DE_NOIR
from models.blanc_de_noir.verdict import Check, Verdict
from service import registry
from service.replies import Reply, Schema


class CheckedSample(Schema):
    """One wine's verdict. Out of range, it has no probabilities, and a warning says why."""

    name: str
    L: float
    a: float
    b: float
    verdict: Verdict
    leaning: Style | None
    clear_of_rose: bool
    probabilities: dict[Style, float] | None
    published_svm: bool | None
    warnings: list[str]

    @classmethod
    def of(cls, name: str, check: Check) -> Self:
        """The reply for a checked colour."""
        return cls(
            name=name,
            **check.colour._asdict(),
            verdict=check.verdict,
            leaning=check.leaning,
            clear_of_rose=check.clear_of_rose,
            probabilities=check.probabilities,
            published_svm=check.published_svm,
            warnings=[check.reason] if check.reason else [],
        )


class CheckReply(Reply):
    """The wines that could be read, in the order given."""

    samples: list[CheckedSample]


def check_samples(samples: Sequence[Mapping[str, object]]) -> CheckReply:
    """Check entries with `L`, `a`, `b` and perhaps `name`. A bad one does not stop the others."""
    names, colours, errors = [], [], []
    for number, sample in enumerate(samples, start=1):
        name = str(sample.get("name") or f"Sample {number}")
        try:
            colours.append(Lab.parse(sample))
            names.append(name)
        except InputError as error:
            errors.append(Problem(name, str(error)))
    bundle = registry.active(BLANC_DE_NOIR)
    checks = bundle.model.check_all(np.array(colours)) if colours else []
    checked = list(map(CheckedSample.of, names, checks))
    return CheckReply(model=bundle.version, samples=checked, errors=errors)
