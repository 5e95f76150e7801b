"""Names a wine's cultivar from whichever assays were run, and the assay to run next."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from data.arrays import BoolArray, FloatArray, IntArray
from data.columnar import Columnar
from data.errors import InputError
from data.messages import Coded, Message
from models.cultivar.gaussians import Gaussians

CONFIDENCE = 0.95
ASSAY_PRICE = 10.0  # The paper's, in dollars.
MOST_PANELS = 10_000
_CELLS_AT_ONCE = 10_000


class Certainty(Coded):
    """How far testing a wine has come. Its words are a sentence."""

    SURE = "sure"
    UNSURE = "unsure"
    UNDECIDED = "undecided"  # Every assay is in.
    UNLIKE = "unlike"


CERTAINTIES = tuple(Certainty)


@dataclass(frozen=True, eq=False)
class Findings(Columnar):
    """For n wines. `next_assay` is −1 where testing should stop; `bits` (n, d) is then zero."""

    probabilities: FloatArray
    unlike: BoolArray
    next_assay: IntArray
    bits: FloatArray

    @property
    def sure(self) -> BoolArray:
        """Whether one class is likely enough to stop testing."""
        return self.probabilities.max(axis=1) >= CONFIDENCE

    @property
    def certainties(self) -> IntArray:
        """Each wine's place in `CERTAINTIES`."""
        cases = {
            Certainty.UNLIKE: self.unlike,
            Certainty.UNSURE: self.next_assay >= 0,
            Certainty.SURE: self.sure,
        }
        places = list(map(CERTAINTIES.index, cases))
        return np.select(list(cases.values()), places, CERTAINTIES.index(Certainty.UNDECIDED))

    @property
    def likeliest(self) -> IntArray:
        """The likeliest class and the next, (n, 2)."""
        return _likeliest(self.probabilities)

    @property
    def named(self) -> IntArray:
        """The likeliest class, or −1 for a wine unlike all of them."""
        return np.where(self.unlike, -1, self.probabilities.argmax(axis=1))


@dataclass(frozen=True, eq=False)
class Identifier:
    """Class Gaussians of standardised values. Inputs are (n, d) in lab units, NaN if not measured.

    `limits[m]` holds each class's largest plausible squared distance for m measurements.
    """

    centre: FloatArray
    scale: FloatArray
    gaussians: Gaussians
    limits: FloatArray

    def examine(
        self, values: FloatArray, prices: FloatArray | None = None, confidence: float = CONFIDENCE
    ) -> Findings:
        """Until one class reaches `confidence`, ask for the most information for the price."""
        scaled, missing = self._standardise(values), np.isnan(values)
        probabilities = np.empty((len(values), len(self.gaussians.counts)))
        unlike, next_assay = np.empty(len(values), dtype=bool), np.full(len(values), -1)
        bits = np.zeros(values.shape)
        for panel, rows in self._by_panel(missing):
            known = scaled.take(rows, axis=0).take(panel, axis=1)
            belief = self.gaussians.given(panel, known)
            probabilities[rows] = chances = belief.probabilities()
            unlike[rows] = far = (belief.squared_distances > self.limits[len(panel)]).all(axis=1)
            if len(panel) == values.shape[1]:
                continue
            unsure = ~far & ((chances.max(axis=1) < confidence) | (len(panel) == 0))
            if len(rows := rows[unsure]):
                bits[rows] = self.gaussians.given(panel, known[unsure]).information()
                next_assay[rows] = np.where(missing[rows], worth(bits[rows], prices), -1).argmax(1)
        return Findings(probabilities, unlike, next_assay, bits)

    def support(self, values: FloatArray, probabilities: FloatArray) -> FloatArray:
        """ln of how much likelier each value alone is in the likeliest class than in the next."""
        scaled, alone = self._standardise(values), self.gaussians.log_densities_alone
        first, second = _likeliest(probabilities).T
        return alone(scaled, first) - alone(scaled, second)

    def typical(self) -> tuple[FloatArray, FloatArray]:
        """Each class's means and standard deviations in lab units, (K, d)."""
        spreads = np.sqrt(self.gaussians.covariances.diagonal(axis1=1, axis2=2))
        return self.centre + self.gaussians.means * self.scale, spreads * self.scale

    def _standardise(self, values: FloatArray) -> FloatArray:
        reach = 1e6 * self.scale  # Far enough to be unlike any wine, near enough to be squared.
        return np.minimum(np.maximum(values - self.centre, -reach), reach) / self.scale

    def _by_panel(self, missing: BoolArray) -> Iterator[tuple[IntArray, IntArray]]:
        """Each set of measured columns with its rows, in pieces small enough for memory."""
        groups = defaultdict(list)
        for row, pattern in enumerate(missing):
            groups[pattern.tobytes()].append(row)
        if len(groups) > MOST_PANELS:
            raise InputError("identify.too_many_panels", limit=MOST_PANELS)
        size = max(1, _CELLS_AT_ONCE // self.gaussians.means.size)
        for rows in groups.values():
            for start in range(0, len(rows), size):
                yield (~missing[rows[0]]).nonzero()[0], np.array(rows[start : start + size])


def answer_label(certainty: Certainty, first: str, second: str) -> Message:
    """What a wine is called on the page and in a table, given its two likeliest cultivars."""
    return {
        Certainty.SURE: Message("text", text=first),
        Certainty.UNSURE: Message("identify.leaning", name=first),
        Certainty.UNDECIDED: Message("identify.between", one=first, other=second),
        Certainty.UNLIKE: Message("identify.unlike"),
    }[certainty]


def _likeliest(probabilities: FloatArray) -> IntArray:
    return np.argsort(-probabilities, axis=1, kind="stable")[:, :2]


def worth(bits: FloatArray, prices: FloatArray | None) -> FloatArray:
    """Information for its price. Free assays come first, and among them the most telling."""
    return bits if prices is None else bits / np.maximum(prices, 1e-9)
