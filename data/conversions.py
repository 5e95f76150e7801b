"""The units and bases in which labs give each measurement, and the factors to ours."""

from typing import NamedTuple

from data.messages import Message
from data.units import BY_VOLUME, CONCENTRATION, EQUIVALENTS, PERCENT, Basis, Unit, read_unit

GRAMS_PER_MEQ = {Basis.TARTARIC: 0.07504, Basis.ACETIC: 0.06005, Basis.SULPHURIC: 0.04904}
_ALCOHOL_GRAMS_PER_PERCENT = 7.8924
_WATER_AT_20_C = 0.99820
_PERCENT_AS_GRAMS = {PERCENT: 10.0}  # American labs mean g/100 mL.


class Notation(NamedTuple):
    """One way to give a measurement."""

    unit: str
    basis: Basis | None = None

    @property
    def text(self) -> str:
        """As it may follow a value or a heading."""
        return f"{self.unit} {self.basis or ''}".strip()

    @property
    def message(self) -> Message:
        """In words."""
        if self.basis and self.unit:
            return Message("unit.with_basis", unit=self.unit, basis=self.basis)
        return self.basis.message if self.basis else Message("text", text=self.unit)


class _Scale(NamedTuple):
    """The factors from each basis, with ours first, and from other kinds of unit.

    `usual` are the notations that a form offers after ours.
    """

    bases: dict[Basis | None, float]
    kinds: dict[str, float]
    usual: tuple[Notation, ...] = ()


def _acid(ours: Basis) -> _Scale:
    grams = GRAMS_PER_MEQ[ours]
    others = [acid for acid in GRAMS_PER_MEQ if acid is not ours]
    return _Scale(
        {acid: grams / GRAMS_PER_MEQ[acid] for acid in (ours, *others)},
        {EQUIVALENTS: grams, **_PERCENT_AS_GRAMS},
        (
            *(Notation("g/L", acid) for acid in others),
            Notation("g/100 mL", ours),
            Notation("meq/L"),
        ),
    )


def _salt(ours: Basis, per_ion: float) -> _Scale:
    usual = Notation("mg/L", ours), Notation("mg/L", Basis.ION), Notation("g/L", Basis.ION)
    return _Scale({ours: 1, Basis.ION: per_ion}, {}, usual)


# By key and unit, since a lab's own table may use one of our keys with another unit.
_SCALES = {
    ("fixed_acidity", "g/L"): _acid(Basis.TARTARIC),
    ("total_acidity", "g/L"): _acid(Basis.TARTARIC),
    ("volatile_acidity", "g/L"): _acid(Basis.ACETIC),
    ("citric_acid", "g/L"): _Scale({None: 1}, {}, (Notation("mg/L"),)),
    ("residual_sugar", "g/L"): _Scale({None: 1}, _PERCENT_AS_GRAMS, (Notation("g/100 mL"),)),
    ("chlorides", "g/L"): _salt(Basis.SODIUM_CHLORIDE, 1.649),
    ("sulphates", "g/L"): _salt(Basis.POTASSIUM_SULPHATE, 1.814),
    ("density", "g/cm³"): _Scale(
        {None: 1, Basis.RELATIVE: _WATER_AT_20_C},
        {},
        (Notation("kg/m³"), Notation("", Basis.RELATIVE)),
    ),
    ("alcohol", "% vol"): _Scale(
        {None: 1, Basis.AT_60_F: 1},
        {CONCENTRATION: 1 / _ALCOHOL_GRAMS_PER_PERCENT},
        (Notation("g/L"),),
    ),
    ("volume", "L"): _Scale({None: 1}, {}, (Notation("hL"), Notation("m³"))),
    ("dose", "g/hL"): _Scale({None: 1}, {}, (Notation("g/L"), Notation("mg/L"))),
}


def notations(key: str, unit: str) -> tuple[Notation, ...]:
    """The usual ways to give the measurement with this key and unit, beginning with ours."""
    scale = _scale(key, unit)
    return Notation(unit, None if read_unit(unit).basis else _basis(scale)), *scale.usual


def conversion(key: str, unit: str, given: Unit) -> float | None:
    """The factor from a given unit to that of the measurement with this key and unit, if any.

    A remark may change a unit's meaning. A measurement without a unit takes any: `L* (SCI)`.
    """
    if given.basis is Basis.ION_IN_A_UNIT:
        given = given._replace(basis=Basis.ION if given.kind else None)
    if given == Unit():
        return 1.0
    scale, ours = _scale(key, unit), read_unit(unit)
    if given == ours or not (ours.kind or given.kind):
        return 1.0
    if given.remark not in ("", ours.remark):
        return None
    if given.kind == EQUIVALENTS != ours.kind:  # Equivalents are the same in every acid.
        return scale.kinds.get(EQUIVALENTS)
    size = scale.kinds.get(given.kind)
    if given.kind in ("", ours.kind) or {given.kind, ours.kind} == {PERCENT, BY_VOLUME}:
        size = 1 / ours.size if given.kind else 1
    basis = scale.bases.get(given.basis or _basis(scale))
    return None if size is None or basis is None else given.size * size * basis


def _scale(key: str, unit: str) -> _Scale:
    return _SCALES.get((key, unit)) or _Scale({read_unit(unit).basis: 1}, {})


def _basis(scale: _Scale) -> Basis | None:
    return next(iter(scale.bases))
