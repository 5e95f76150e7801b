"""The tables of the Check: a row a wine, and a row a scan."""

from collections.abc import Sequence

import numpy as np

from data.arrays import ObjectArray, objects
from data.errors import Problem
from data.lab import CONDITIONS, LAB
from data.measurements import Measurement
from data.messages import Message
from data.messages.numbers import format_probability
from data.spectra.colorimetry import FIGURES
from data.spectra.filters import OIV_FILTERS
from data.spectra.roles import Role
from data.styles import STYLES
from data.wording import chosen
from models.colour.batch.wines import JudgedWines
from models.colour.verdict import LABEL_NAMES, LABELS, UNCONCERNED
from service.reports.table import (
    Prominence,
    ResultColumn,
    ResultTable,
    detail_columns,
    model_column,
    name_column,
    not_judged,
    remarks_column,
    yes_no,
)

Column = ResultColumn[JudgedWines]
_DETAIL = Prominence.DETAIL
_OIV = {each.key for each in OIV_FILTERS}


def wine_table(
    wines: JudgedWines, model: str, problems: Sequence[Problem] = ()
) -> ResultTable[JudgedWines]:
    """The table that a report can be read from again."""
    columns = [
        name_column(Message("column.sample"), lambda w: w.names),
        Column(
            "verdict",
            Message("column.verdict"),
            lambda w: chosen(LABEL_NAMES, w.labels),
            refused=not_judged,
        ),
        Column("clear_of_rose", Message("column.clear"), _clear),
        *(_figure(each) for each in FIGURES if each.key not in _OIV),
        Column("path", Message("column.path"), JudgedWines.paths),
        *map(_probability, range(len(STYLES))),
        Column("published_svm", Message("column.svm"), _svm),
        Column("scans", Message("column.scans"), lambda w: w.counts, 0),
        Column("spread", Message("column.spread"), lambda w: w.spreads, 2),
        Column("quantity", Message("column.read_as"), JudgedWines.quantities, None, _DETAIL),
        remarks_column(Message("column.remarks"), lambda w: w.remarks),
        Column(
            "conditions",
            Message("column.conditions"),
            lambda w: [CONDITIONS] * len(w),
            None,
            _DETAIL,
        ),
        model_column(model),
        Column("margin", Message("column.margin"), lambda w: w.safeties.margins, 2),
        *map(_aim, range(len(LAB))),
        Column(
            "simulated", Message("column.simulated"), lambda w: yes_no(w.simulated), None, _DETAIL
        ),
        Column(
            "estimated", Message("column.estimated"), lambda w: yes_no(w.errors > 0), None, _DETAIL
        ),
        Column("estimate_error", Message("column.estimate_error"), lambda w: w.estimate_errors, 2),
        *(_figure(each) for each in FIGURES if each.key in _OIV),
        Column("path_mm", Message("column.path_mm"), lambda w: w.paths_mm, 2, _DETAIL),
        Column("to_target", Message("column.to_target"), lambda w: w.to_target, 2),
        Column("role", Message("column.role"), _roles, None, _DETAIL),
        Column("dilution", Message("column.dilution"), lambda w: w.dilutions, 2, _DETAIL),
        Column(
            "blank", Message("column.blank"), lambda w: yes_no(w.blank_subtracted), None, _DETAIL
        ),
        *detail_columns(lambda w: w.details, wines),
    ]
    return ResultTable(Message("sheet.wines"), columns, wines, problems)


def scan_table(wines: JudgedWines) -> ResultTable[JudgedWines]:
    """A row for each replicate of each wine."""
    columns = [
        Column("wine", Message("column.wine"), lambda w: w.names.repeat(w.counts)),
        Column("scan", Message("column.scan"), lambda w: w.replicates.scans.names),
        Column("source", Message("column.file"), lambda w: w.replicates.scans.places),
        Column("path_mm", Message("column.path_mm"), lambda w: w.replicates.scans.paths_mm, 2),
        *map(_scans_axis, range(len(LAB))),
        Column("verdict", Message("column.verdict"), JudgedWines.replicate_statuses),
        Column("distance", Message("column.distance"), lambda w: w.replicates.distances, 2),
        Column(
            "simulated", Message("column.simulated"), lambda w: yes_no(w.replicates.scans.simulated)
        ),
        *detail_columns(lambda w: w.details.repeat(w.counts), wines),
    ]
    return ResultTable(Message("sheet.scans"), columns, wines)


def _clear(wines: JudgedWines) -> ObjectArray:
    unasked = np.isin(wines.labels, [*map(LABELS.index, UNCONCERNED)])
    return yes_no(np.where(unasked, np.nan, wines.clear_of_rose))


def _roles(wines: JudgedWines) -> list[str]:
    return list(map({each: each.label for each in Role}.__getitem__, wines.roles))


def _svm(wines: JudgedWines) -> ObjectArray:
    return yes_no(np.where(wines.is_wine, wines.checks.published_svm, objects([None])))


def _figure(each: Measurement) -> Column:
    return Column(each.key, each.message, lambda w: w.figures[each.key], each.decimals)


def _probability(at: int) -> Column:
    return Column(
        f"p_{STYLES[at]}",
        Message("column.probability", style=STYLES[at]),
        lambda w: np.where(w.checks.in_range & w.is_wine, w.checks.probabilities[:, at], np.nan),
        3,
        written=format_probability,
    )


def _aim(at: int) -> Column:
    heading = Message("column.aim", name=LAB[at].label)
    return Column(f"aim_{LAB[at].key}", heading, lambda w: w.safeties.aims[:, at], 2)


def _scans_axis(at: int) -> Column:
    heading = Message("column.of_scan", name=LAB[at].label)
    return Column(LAB[at].key, heading, lambda w: w.replicates.checks.colours[:, at], 2)
