"""The replies, as the OpenAPI document describes them. A test holds the real ones to these."""

from data.grades import Grade
from data.legal_limits import PastLimit
from data.spectra.scan import Origin, Quantity
from data.styles import Style
from data.wine_quality import WineType
from models.colour.verdict import Verdict
from models.quality.scorers import Scorer
from service.tools.replies import RefusedInput, Reply, Sample, Schema


class RefusedRequest(Schema):
    """A request that was refused as a whole, in the shape of any other reply."""

    errors: list[RefusedInput]
    samples: tuple[()]
    ignored_columns: list[str]


class Aim(Schema):
    """A colour that is clear of rosé, with less red and no less light."""

    L: float
    a: float
    b: float


class CheckedSample(Sample):
    """One wine's verdict. Out of range, it has no probabilities, and a warning says why.

    `label` is the verdict in words. A clear wine has a `margin`, the ΔE*ab that it has to spare,
    and one at risk of rosé has `advice`, the colour to aim for. Both allow for the
    `estimate_error`, in ΔE*ab, of a colour that was `estimated` from four absorbances. `a420`,
    `a520` and `a620` are absorbances at 10 mm. Alone they give no colour and no `verdict`.

    If any wine was diluted, had a blank subtracted or has a target, each has the `dilution` that
    was applied, `blank_subtracted`, and its ΔE*ab `to_target`.
    """

    L: float | None
    a: float | None
    b: float | None
    verdict: Verdict | None
    label: str
    leaning: Style | None
    clear_of_rose: bool
    margin: float | None
    advice: Aim | None
    probabilities: dict[Style, float] | None
    published_svm: bool | None
    estimated: bool
    estimate_error: float | None
    a420: float | None
    a520: float | None
    a620: float | None
    intensity: float | None
    shade: float | None
    dilution: float | None = None
    blank_subtracted: bool = False
    to_target: float | None = None
    warnings: list[str]


class CheckedScan(Schema):
    """One replicate: where it came from, how it was read, and its own colour and verdict."""

    name: str
    source: str
    L: float | None
    a: float | None
    b: float | None
    verdict: Verdict | None
    path_mm: float
    path_origin: Origin
    quantity: Quantity | None
    quantity_origin: Origin | None
    dilution: float
    outlier: bool


class CheckedWine(CheckedSample):
    """A wine from files. `if_1mm` is its other reading while its path length is in doubt."""

    chroma: float | None
    hue: float | None
    path: str
    if_1mm: CheckedSample | None
    spread: float | None
    simulated: bool
    replicates: list[CheckedScan]


class CheckedBlank(Schema):
    """It is subtracted only if it was `confirmed`, and not just suggested by its name."""

    name: str
    confirmed: bool
    warnings: list[str]


class CheckedControl(Schema):
    """`distance` is its ΔE*ab from `control_target`. Without one, that and `passed` are null."""

    name: str
    L: float | None
    a: float | None
    b: float | None
    distance: float | None
    passed: bool | None
    warnings: list[str]


class CheckReply(Reply):
    """The wines that could be read, in the order given, and apart any blanks and controls."""

    blanks: tuple[CheckedBlank, ...] = ()
    controls: tuple[CheckedControl, ...] = ()
    samples: list[CheckedWine | CheckedSample]


class IdentifiedSample(Sample):
    """One wine. Unlike every cultivar, it has no `cultivar` and no probabilities.

    `cultivar` is the likeliest of those that the model knows, and undecided while `warnings` says
    so. `next_assay` is null once testing can stop. `spoke_for` lists the measurements that most
    favour the cultivar over the next likeliest.
    """

    cultivar: str | None
    probabilities: dict[str, float] | None
    next_assay: str | None
    spoke_for: list[str]
    warnings: list[str]


class IdentifyReply(Reply):
    """The wines that could be read, in the order given."""

    samples: list[IdentifiedSample]


class ScoredSample(Sample):
    """One wine by our best model, with the 90 % interval for a taster's score.

    `rank` is the share of real wines that score lower. `pulls` is what each measurement adds to
    the chosen equation's score of the median wine. `stack_grade` is the published stack's answer.
    `wine` is the type that it was scored as, and `limits` are the EU limits that it is past.
    `wine_assumed` is true if it stated no type and none was chosen.

    `missing` lists what was not measured, of which `next_measurement` would narrow the interval
    most. The stack, an equation or a pull is null without its measurements. With too few to beat
    the average wine, so are `score`, `grade`, `probabilities` and `rank`.
    """

    wine: WineType
    wine_assumed: bool
    model: str
    score: float | None
    low: float
    high: float
    grade: Grade | None
    probabilities: dict[Grade, float] | None
    stack_grade: Grade | None
    rank: float | None
    equations: dict[Scorer, float | None]
    pulls: dict[str, float | None]
    missing: list[str]
    next_measurement: str | None
    limits: list[PastLimit]
    warnings: list[str]


class ScoreReply(Reply):
    """The wines that could be read, in the order given. `equation` gave the pulls.

    If they are of both types, `wine` is null, and `model` and `stack_model` each list two versions.
    """

    wine: WineType | None
    equation: Scorer
    stack_model: str
    samples: list[ScoredSample]
