"""One wine of a batch, as judged."""

from dataclasses import dataclass

from data.arrays import FloatArray
from data.messages.numbers import format_number
from data.spectra.colorimetry import intensity_and_shade
from data.spectra.scan import Scan
from models.colour.safety import Advice, Spare
from models.colour.verdict import Check

FIGURES = {"L*": 2, "a*": 2, "b*": 2, "C*": 2, "h": 1, "Intensity": 3, "Shade": 2}
"""What is reported of every wine, and to how many decimals."""


@dataclass(frozen=True, eq=False)
class Replicate:
    """A scan with its own verdict, and its ΔE*ab from the wine's mean."""

    scan: Scan
    check: Check
    distance: float = 0.0
    outlier: bool = False


@dataclass(frozen=True, eq=False)
class Wine:
    """`spectrum` is its transmittance at 10 mm, (401,), unless it came as L*a*b* values.

    `if_1mm` is set while the path is in doubt: it was only assumed, and at 1 mm the wine would
    lean to rosé. `check` then holds no firm verdict, and there is no `safety`. `notes` say what
    was simulated, inferred or filled in.
    """

    name: str
    check: Check
    replicates: tuple[Replicate, ...] = ()
    spectrum: FloatArray | None = None
    if_1mm: Check | None = None
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    safety: Spare | Advice | None = None

    @property
    def clear_of_rose(self) -> bool:
        """Whether it is clear of rosé at every path that it may have been measured in."""
        return self.check.clear_of_rose and self.if_1mm is None

    @property
    def status(self) -> str:
        """The verdict in a table."""
        return "Confirm the path" if self.if_1mm else self.check.label

    def status_of(self, replicate: Replicate) -> str:
        """One replicate's own verdict in a table."""
        verdict = self.status if self.if_1mm else replicate.check.label
        return f"{verdict}, outlier" if replicate.outlier else verdict

    @property
    def alerts(self) -> list[str]:
        """All that needs a second look: a doubtful path, a colour out of range, and warnings."""
        unusual = [self.meaning] if self.if_1mm or self.check.reason is not None else []
        return [*unusual, *self.warnings]

    @property
    def headline(self) -> str:
        """The verdict in a few plain words."""
        return self.status if self.if_1mm else self.check.headline

    @property
    def meaning(self) -> str:
        """What the verdict means, or both readings of a wine whose path is in doubt."""
        if self.if_1mm is None:
            return self.check.meaning
        return (
            f"No path length was given. At 10 mm it would be {self.check.colour.text}; "
            f"at 1 mm, {self.if_1mm.colour.text}, which leans to rosé."
        )

    @property
    def explanation(self) -> str:
        """The meaning, then the margin or the advice."""
        return f"{self.meaning} {self.safety.sentence}" if self.safety else self.meaning

    @property
    def spread(self) -> float | None:
        """The greatest ΔE*ab of a replicate from their mean."""
        return max(each.distance for each in self.replicates) if len(self.replicates) > 1 else None

    @property
    def intensity_and_shade(self) -> tuple[float | None, float | None]:
        """The OIV's two figures, which need a spectrum."""
        return (None, None) if self.spectrum is None else intensity_and_shade(self.spectrum)

    @property
    def values(self) -> list[float | None]:
        """The numbers behind `FIGURES`."""
        colour = self.check.colour
        return [*colour, colour.chroma, colour.hue, *self.intensity_and_shade]

    @property
    def figures(self) -> dict[str, str]:
        """`FIGURES` as text, by label."""
        return {
            label: "–" if value is None else format_number(value, places) + "°" * (label == "h")
            for (label, places), value in zip(FIGURES.items(), self.values, strict=True)
        }

    @property
    def path(self) -> str:
        """The path length and how it is known, such as `1 mm, from the name`."""
        scans = [each.scan for each in self.replicates]
        stated = (f"{scan.path_mm:g} mm, {scan.path_origin.label}" for scan in scans)
        return "; ".join(dict.fromkeys(stated)) or "10 mm, assumed"

    @property
    def quantity(self) -> str:
        """What the readings were and how that is known, such as `absorbance, inferred`."""
        stated = (
            f"{scan.quantity.label}, {scan.quantity_origin.label}" if scan.quantity else "L*a*b*"
            for scan in (each.scan for each in self.replicates)
        )
        return "; ".join(dict.fromkeys(stated)) or "L*a*b*"

    @property
    def simulated(self) -> bool:
        """Whether any of its scans is."""
        return any(each.scan.simulated for each in self.replicates)


def batch_headline(clear: int, total: int) -> str:
    """A batch's answer, from how many of its wines are clear of rosé."""
    wines = "wine" if total == 1 else "wines"
    return f"{clear:,} of {total:,} {wines} {'is' if 1 in (clear, total) else 'are'} clear of rosé"


def simulated_share(simulated: int, total: int) -> str:
    """What a batch says of the wines in it that are simulated."""
    share = "" if simulated == total else f": {simulated:,} of these {total:,}"
    return f"Simulated data, not real wines{share}."
