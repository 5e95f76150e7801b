"""A run's settings, as its controls, its address and its pins write them."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from dash.development.base_component import Component

from components.address import Query
from components.controls import select
from data.errors import InputError
from data.limits import DESCENT_STEPS
from data.measurements import Measurement
from data.messages.numbers import format_number
from models.cultivar.classroom import RunSettings
from models.cultivar.descent import MINI_BATCH, Optimiser, Penalty, Recipe

E = TypeVar("E", bound=StrEnum)
MOST_PINS = 3


class Features(StrEnum):
    """What the descent is given."""

    STANDARDISED = "standardised"
    RAW = "raw"


def _decimal(value: float) -> str:
    return f"{value:.12f}".rstrip("0").rstrip(".")


def _numbers(*values: float) -> dict[str, str]:
    return {_decimal(v): format_number(v, 0) if v >= 1000 else _decimal(v) for v in values}


_RATE = Measurement("rate", "Learning rate", low=1e-9, high=1000)
_STEPS = Measurement("steps", "Steps", low=1, high=DESCENT_STEPS)
_STRENGTH = Measurement("strength", "Its strength λ", low=0, high=100)
_SPREAD = Measurement("start", "First weights", low=0, high=100)
_SEED = Measurement("seed", "Seed", low=0, high=999_999)

_CONTROLS: dict[str, tuple[str, Mapping[str, str]]] = {
    "rate": (
        _RATE.label,
        _numbers(*(m * 10.0**p for p in range(-6, 2) for m in (1, 2, 5, 7)), 100),
    ),
    "steps": (_STEPS.label, _numbers(*(m * 10**p for p in range(1, 5) for m in (2, 5, 10)))),
    "optimiser": (
        "Optimiser",
        {each: each.capitalize() for each in Optimiser}
        | {Optimiser.MINI_BATCH: f"Mini-batch {MINI_BATCH}"},
    ),
    "features": ("Features", {each: each.capitalize() for each in Features}),
    "penalty": ("Penalty", {each: each.capitalize() for each in Penalty}),
    "strength": (_STRENGTH.label, _numbers(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)),
    "start": (
        _SPREAD.label,
        {"0": "Zero", "0.1": "Random ±0.1", "1": "Random ±1", "3": "Random ±3"},
    ),
    "seed": (_SEED.label, _numbers(*range(1, 31))),
}
IDS = {name: f"convergence-{name}" for name in _CONTROLS}


def controls(query: Query) -> list[Component]:
    """A list to choose from for each setting. An address may add a number of its own."""
    built = []
    for name, default in write(RunSettings()).items():
        (label, options), text = _CONTROLS[name], query.text(name, default)[:20] or default
        built.append(select(IDS[name], label, {**options, text: options.get(text, text)}, text))
    return built


def write(settings: RunSettings) -> dict[str, str]:
    """Each control's value."""
    recipe = settings.recipe
    features = Features.STANDARDISED if settings.standardised else Features.RAW
    values: list[str | float] = [recipe.rate, recipe.steps, recipe.optimiser, features]
    values += [recipe.penalty, recipe.strength, recipe.spread, recipe.seed]
    texts = (str(each) if isinstance(each, str) else _decimal(each) for each in values)
    return dict(zip(_CONTROLS, texts, strict=True))


def read(texts: Sequence[object]) -> RunSettings:
    """The settings that the controls' values describe.

    A setting that has no effect takes its default, so that equal runs have equal settings.
    """
    rate, steps, optimiser, features, penalty, strength, start, seed = texts
    method, kind = _member(Optimiser, optimiser), _member(Penalty, penalty)
    spread, paper = _SPREAD.parse(start), Recipe()
    draws = spread > 0 or method is Optimiser.MINI_BATCH
    recipe = Recipe(
        rate=_RATE.parse(rate),
        steps=round(_STEPS.parse(steps)),
        optimiser=method,
        penalty=kind,
        strength=paper.strength if kind is Penalty.NONE else _STRENGTH.parse(strength),
        spread=spread,
        seed=round(_SEED.parse(seed)) if draws else paper.seed,
    )
    return RunSettings(recipe, _member(Features, features) is Features.STANDARDISED)


def write_pins(pins: Sequence[RunSettings]) -> str:
    """The latest pins, for the address."""
    return ",".join("_".join(write(pin).values()) for pin in pins[-MOST_PINS:])


def read_pins(text: object) -> list[RunSettings]:
    """The pins that can be read."""
    pins = []
    for part in str(text).split(",", MOST_PINS)[:MOST_PINS]:
        try:
            pins.append(read(part.split("_")))
        except ValueError:
            continue
    return list(dict.fromkeys(pins))


def describe(settings: RunSettings) -> str:
    """`Batch, rate 0.5`, and whatever else departs from the paper."""
    recipe = settings.recipe
    parts = [
        f"{recipe.optimiser.capitalize()}, rate {_decimal(recipe.rate)}",
        "" if settings.standardised else "raw",
        "" if recipe.penalty is Penalty.NONE else f"{recipe.penalty.upper()} {recipe.strength:g}",
        f"start ±{recipe.spread:g}" if recipe.spread else "",
        "" if recipe.seed == Recipe().seed else f"seed {recipe.seed}",
    ]
    return ", ".join(filter(None, parts))


def _member(kind: type[E], text: object) -> E:
    try:
        return kind(str(text))
    except ValueError:
        raise InputError(
            "convergence.no_such_option", text=str(text)[:20], options=list(kind)
        ) from None
