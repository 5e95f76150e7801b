"""A run's settings, as its controls, its address and its pins write them."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import TypeVar

from dash.development.base_component import Component

from components.address import Query
from components.controls import select
from data.errors import InputError
from data.limits import DESCENT_STEPS
from data.measurements import Measurement
from data.messages import Coded, say
from data.messages.numbers import format_number, localised
from models.cultivar.classroom import RunSettings
from models.cultivar.descent import MINI_BATCH, Optimiser, Penalty, Recipe

E = TypeVar("E", bound=StrEnum)
MOST_PINS = 3


class Features(Coded):
    """What the descent is given."""

    STANDARDISED = "standardised"
    RAW = "raw"


class RunControl(Coded):
    """The controls, in the order in which a pin lists their values."""

    RATE = auto()
    STEPS = auto()
    OPTIMISER = auto()
    FEATURES = auto()
    PENALTY = auto()
    STRENGTH = auto()
    START = auto()
    SEED = auto()


IDS = {control.value: f"convergence-{control}" for control in RunControl}


def controls(query: Query) -> list[Component]:
    """A list to choose from for each setting. An address may add a number of its own."""
    built, offered = [], _options()
    for control, text in zip(RunControl, in_address(query), strict=True):
        options = offered[control]
        options.setdefault(text, text)
        built.append(select(IDS[control], control.label, options, text))
    return built


def in_address(query: Query) -> list[str]:
    """Each control's value, as an address has it."""
    return [query.text(name, usual)[:20] or usual for name, usual in write(RunSettings()).items()]


def write(settings: RunSettings) -> dict[RunControl, str]:
    """Each control's value."""
    recipe = settings.recipe
    features = Features.STANDARDISED if settings.standardised else Features.RAW
    values: list[str | float] = [recipe.rate, recipe.steps, recipe.optimiser, features]
    values += [recipe.penalty, recipe.strength, recipe.spread, recipe.seed]
    texts = (str(each) if isinstance(each, str) else _decimal(each) for each in values)
    return dict(zip(RunControl, texts, strict=True))


def read(texts: Sequence[object]) -> RunSettings:
    """The settings that the controls' values describe.

    A setting that has no effect takes its default, so that equal runs have equal settings.
    """
    rate, steps, optimiser, features, penalty, strength, start, seed = texts
    method, kind = _member(Optimiser, optimiser), _member(Penalty, penalty)
    spread, paper = _number(RunControl.START, start, 0, 100), Recipe()
    draws = spread > 0 or method is Optimiser.MINI_BATCH
    recipe = Recipe(
        rate=_number(RunControl.RATE, rate, 1e-9, 1000),
        steps=round(_number(RunControl.STEPS, steps, 1, DESCENT_STEPS)),
        optimiser=method,
        penalty=kind,
        strength=paper.strength
        if kind is Penalty.NONE
        else _number(RunControl.STRENGTH, strength, 0, 100),
        spread=spread,
        seed=round(_number(RunControl.SEED, seed, 0, 999_999)) if draws else paper.seed,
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
        say(
            "convergence.run.rate",
            optimiser=recipe.optimiser,
            rate=localised(_decimal(recipe.rate)),
        )
    ]
    if not settings.standardised:
        parts.append(say("convergence.run.raw"))
    if recipe.penalty is not Penalty.NONE:
        parts.append(
            say("convergence.run.penalty", penalty=recipe.penalty, strength=recipe.strength)
        )
    if recipe.spread:
        parts.append(say("convergence.run.start", spread=recipe.spread))
    if recipe.seed != Recipe().seed:
        parts.append(say("convergence.run.seed", seed=recipe.seed))
    return say("names.all", names=parts)


def _options() -> dict[RunControl, dict[str, str]]:
    rates = (m * 10.0**p for p in range(-6, 2) for m in (1, 2, 5, 7))
    sized = {Optimiser.MINI_BATCH.value: say("convergence.mini_batch", size=MINI_BATCH)}
    random = {_decimal(each): say("convergence.random", spread=each) for each in (0.1, 1, 3)}
    return {
        RunControl.RATE: _numbers(*rates, 100),
        RunControl.STEPS: _numbers(*(m * 10**p for p in range(1, 5) for m in (2, 5, 10))),
        RunControl.OPTIMISER: {each.value: each.label for each in Optimiser} | sized,
        RunControl.FEATURES: {each.value: each.label for each in Features},
        RunControl.PENALTY: {each.value: each.label for each in Penalty},
        RunControl.STRENGTH: _numbers(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1),
        RunControl.START: {"0": say("convergence.zero")} | random,
        RunControl.SEED: _numbers(*range(1, 31)),
    }


def _decimal(value: float) -> str:
    return f"{value:.12f}".rstrip("0").rstrip(".")


def _numbers(*values: float) -> dict[str, str]:
    return {
        _decimal(v): format_number(v, 0) if v >= 1000 else localised(_decimal(v)) for v in values
    }


def _number(control: RunControl, text: object, low: float, high: float) -> float:
    return Measurement(control, control.label, low=low, high=high).parse(text)


def _member(kind: type[E], text: object) -> E:
    try:
        return kind(str(text))
    except ValueError:
        raise InputError(
            "convergence.no_such_option", text=str(text)[:20], options=[each.value for each in kind]
        ) from None
