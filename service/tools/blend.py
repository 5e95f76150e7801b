"""Blending: tanks in, an order in whole litres out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from data.arrays import IntArray, ObjectArray, objects
from data.columnar import Columnar
from data.errors import InputError
from data.lab import LAB, Lab, delta_e76
from data.messages import Message
from data.spectra.scans import Scans
from data.tanks import BLENDED_ANALYSES
from data.wording import chosen
from models.colour import BLANC_DE_NOIR
from models.colour.batch.faults import SIMULATED
from models.colour.blend import order as blending
from models.colour.blend.order import USUAL_MARGIN, Largest, Order, Tank
from models.colour.checks import Checks
from models.colour.safety import Advice, to_spare
from models.colour.verdict import LABEL_NAMES, PINKS, VERDICTS
from service import registry
from service.reports.options import ReportOptions
from service.reports.table import (
    ResultColumn,
    ResultTable,
    model_column,
    name_column,
    remarks_column,
)
from service.tools.cellar_result import CellarResult
from service.tools.result import Issued, Record, records
from service.tools.tanks import Tanks


@dataclass(frozen=True)
class Mixing:
    """What does this blend look like? Without `litres`, it is of all that the tanks may give."""

    litres: Sequence[int] | None = None


@dataclass(frozen=True)
class Clearing:
    """What is the largest blend that is clear of rosé by this margin?"""

    margin: float = USUAL_MARGIN


@dataclass(frozen=True)
class Matching:
    """What comes closest to this colour, at this volume or else the largest?"""

    target: Lab
    litres: int | None = None


Question = Mixing | Clearing | Matching


@dataclass(frozen=True, eq=False)
class TankRows(Columnar):
    """Each tank's own verdict, what it `holds` and what it `gives`."""

    names: ObjectArray
    checks: Checks
    holds: IntArray
    gives: IntArray


@dataclass(frozen=True, eq=False)
class Blended(CellarResult):
    """`order` is None without tanks. Where no blend passes, it is only the nearest."""

    given: Tanks
    question: Question
    order: Order | None = None
    largest: Largest | None = None

    forms = ("pdf", "xlsx", "csv")
    stem = Message("download.blend")

    def __len__(self) -> int:
        return len(self.given.tanks) if self.order else 0

    @property
    def read(self) -> Scans:
        return self.given.read

    @property
    def is_order(self) -> bool:
        """Whether there is a blend to make."""
        return self.order is not None and (self.largest is None or self.largest.passes)

    @property
    def to_fine(self) -> Tank | None:
        """Where red keeps every blend from passing, the pinkest tank of the nearest."""
        order = self.order
        if order is None or self.is_order:
            return None
        if not (order.is_near_rose or order.check.label in PINKS):
            return None
        return max((tank for tank, _ in order.parts), key=lambda tank: tank.colour.a)

    @cached_property
    def rows(self) -> TankRows:
        """A row a tank."""
        tanks = self.given.tanks[: len(self)]
        gives = self.order.litres if self.order and self.is_order else [0] * len(tanks)
        return TankRows(
            objects(tank.name for tank in tanks),
            blending.checks_of(self.bundle.model, tanks),
            np.array([tank.litres for tank in tanks], dtype=np.int64),
            np.array(gives, dtype=np.int64),
        )

    @property
    def headline(self) -> Message:
        """The answer in a few words."""
        if not (self.order and self.is_order):
            is_pale = self.order and self.order.margin is not None and not self.order.is_near_rose
            return Message("blend.none_in_range" if is_pale else "blend.none_passes")
        if self.largest:
            return Message("blend.largest", litres=self.order.total)
        return Message("blend.of_litres", litres=self.order.total, verdict=_label(self.order))

    @property
    def explanation(self) -> list[Message]:
        """What follows the headline."""
        return list(_explanation(self.order, self.question, self.largest)) if self.order else []

    @property
    def cautions(self) -> list[Message]:
        is_simulated = any(tank.simulated for tank in self.given.tanks)
        return [*self.given.remarks, *[SIMULATED] * is_simulated, Message("blend.caveat")]

    def table(self) -> ResultTable[TankRows]:
        columns: list[ResultColumn[TankRows]] = [
            name_column(Message("column.tank"), lambda r: r.names),
            ResultColumn("gives", Message("column.gives"), lambda r: r.gives, 0),
            ResultColumn("left", Message("column.left"), lambda r: r.holds - r.gives, 0),
            *(_coordinate(at) for at in range(len(LAB))),
            ResultColumn(
                "verdict", Message("column.verdict"), lambda r: chosen(LABEL_NAMES, r.checks.labels)
            ),
            model_column(self.model),
            remarks_column(Message("column.remarks"), lambda r: [()] * len(r)),
        ]
        return ResultTable(Message("sheet.blend"), columns, self.rows, self.problems)

    def footnotes(self) -> list[Message]:
        return [Message("blend.said", headline=self.headline), *self.explanation, *self.cautions]

    def issue(self, form: str, options: ReportOptions) -> Issued:
        if form != "pdf":
            return super().issue(form, options)
        if not (self.order and self.is_order):
            raise InputError("blend.no_order")
        from service.reports.order import order_pdf

        pdf = order_pdf(self.order, self.headline, self.explanation, self.cautions, self.model)
        return Issued(iter([pdf]))

    def facts(self) -> Record:
        order, largest, target = self.order, self.largest, getattr(self.question, "target", None)
        return super().facts() | {
            **_blend_record(order if self.is_order else None),
            "nearest": _blend_record(order) if order and not self.is_order else None,
            "margin_asked": largest and largest.margin,
            "limit": largest and largest.limit,
            "litres_without_margin": largest and largest.without_margin,
            "distance": order and target and float(delta_e76(order.check.colour, target)),
        }

    def samples(self) -> Iterator[list[Record]]:
        for rows in self.rows.parts():
            yield records(
                {
                    "name": rows.names,
                    **dict(zip(Lab._fields, rows.checks.colours.T, strict=True)),
                    "verdict": objects(VERDICTS)[rows.checks.verdicts],
                    "litres": rows.holds,
                    "left": rows.holds - rows.gives,
                }
            )


def blend(given: Tanks, question: Question) -> Blended:
    """Answer with the active model. A blend of everything needs every tank to have been read."""
    bundle, tanks = registry.active(BLANC_DE_NOIR), given.tanks
    if not tanks or (question == Mixing() and given.read.problems):
        return Blended(bundle, given, question)
    match question:
        case Mixing(litres):
            return Blended(bundle, given, question, blending.mix(bundle.model, tanks, litres))
        case Matching(target, litres):
            order = blending.closest(bundle.model, tanks, target, litres)
            return Blended(bundle, given, question, order)
        case Clearing(margin):
            found = blending.largest(bundle.model, tanks, margin)
            return Blended(bundle, given, question, found.order, found)


def question_of(
    everything: bool, target: Lab | None, litres: float | None, margin: float | None
) -> Question:
    """What a command's or a route's options ask."""
    if everything + (target is not None) + (margin is not None) > 1:
        raise InputError("blend.one_question")
    if litres is not None and target is None:
        raise InputError("blend.litres_need_target")
    if target is not None:
        return Matching(target, None if litres is None else round(litres))
    return Mixing() if everything else Clearing(USUAL_MARGIN if margin is None else margin)


def _explanation(order: Order, question: Question, largest: Largest | None) -> Iterator[Message]:
    colour, margin = order.check.colour, order.margin
    if largest and not largest.passes:
        parts = [Message("blend.part", name=t.name, litres=litres) for t, litres in order.parts]
        yield Message("blend.nearest", margin=largest.margin, parts=parts)
    yield Message("blend.colour", colour=colour.text, verdict=_label(order))
    if margin is not None:
        yield to_spare(margin, order.is_near_rose)
    elif isinstance(order.safety, Advice):
        yield Message("blend.short_by", distance=order.shortfall)
    if order.error:
        yield Message("blend.needs_scans", error=order.error)
    if isinstance(question, Matching):
        yield Message("blend.from_target", distance=float(delta_e76(colour, question.target)))
    if largest and largest.limit:
        yield largest.limit.message
    if largest and (more := largest.without_margin - order.total * largest.passes) > 0:
        yield Message("blend.more" if largest.passes else "blend.barely", litres=more)
    known = [each for each in BLENDED_ANALYSES if each.key in order.analyses]
    amounts = [
        Message("blend.analysis", name=e.message, value=order.analyses[e.key], unit=e.unit)
        for e in known
    ]
    if amounts:
        yield Message("blend.analyses", amounts=amounts)


def _label(order: Order) -> Message:
    return order.check.label.message


def _blend_record(order: Order | None) -> Record:
    if order is None:
        empty: Record = dict.fromkeys([*Lab._fields, "verdict", "label", "margin"])
        return empty | {"litres": 0, "clear_of_rose": False, "parts": [], "analyses": {}}
    return {
        "litres": order.total,
        **order.check.colour._asdict(),
        "verdict": order.check.verdict,
        "label": str(_label(order)),
        "clear_of_rose": order.margin is not None,
        "margin": order.margin,
        "parts": [{"name": tank.name, "litres": litres} for tank, litres in order.parts],
        "analyses": order.analyses,
    }


def _coordinate(at: int) -> ResultColumn[TankRows]:
    return ResultColumn(LAB[at].key, LAB[at].label, lambda r: r.checks.colours[:, at], 2)
