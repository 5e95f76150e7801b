"""Identified wines as columns, and their table."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from data.arrays import ObjectArray, objects
from data.columnar import Columnar
from data.messages import Message
from data.tables import Table
from data.wording import chosen
from models.bundle import Bundle
from models.cultivar.identifier import CERTAINTIES, Certainty, Findings, answer_label
from models.cultivar.model import CultivarModel
from service.reports.table import (
    ResultColumn,
    ResultTable,
    detail_columns,
    model_column,
    name_column,
    not_judged,
    remarks_column,
)

_MOST_IN_FAVOUR = 3
_WARNINGS = objects(() if each is Certainty.SURE else (each.message,) for each in CERTAINTIES)


@dataclass(frozen=True, eq=False)
class IdentifiedWines(Columnar):
    """What was read, and what the bundle's model found."""

    read: Table
    findings: Findings
    bundle: Bundle[CultivarModel]

    @property
    def warnings(self) -> ObjectArray:
        """For each wine that is not settled, the message that says so."""
        return _WARNINGS[self.findings.certainties]

    def spoke_for(self, names: Sequence[str]) -> list[list[str]]:
        """The names of the measurements that most favour each cultivar over the next likeliest."""
        support = self.bundle.model.identifier.support(
            self.read.values, self.findings.probabilities
        )
        strongest = np.argsort(-support, axis=1)[:, :_MOST_IN_FAVOUR]
        counts = (support > 0).sum(axis=1) * ~self.findings.unlike
        rows = zip(chosen(names, strongest).tolist(), counts.tolist(), strict=True)
        return [row[:count] for row, count in rows]


Column = ResultColumn[IdentifiedWines]


def identify_table(wines: IdentifiedWines) -> ResultTable[IdentifiedWines]:
    """A row a wine, and one for each refusal."""
    model = wines.bundle.model
    labels = [each.name for each in model.measurements]
    columns = [
        name_column(Message("column.wine"), lambda w: w.read.names),
        Column("cultivar", Message("column.cultivar"), _answers, refused=not_judged),
        *map(_percent, range(len(model.classes)), model.classes),
        Column(
            "spoke_for",
            Message("column.spoke_for"),
            lambda w: [*map(", ".join, w.spoke_for(labels))],
        ),
        Column(
            "next_assay",
            Message("column.next_assay"),
            lambda w: chosen(labels, w.findings.next_assay),
        ),
        model_column(wines.bundle.version),
        remarks_column(Message("column.remarks"), lambda w: w.warnings),
        *detail_columns(lambda w: w.read.details, wines),
    ]
    return ResultTable(Message("sheet.wines"), columns, wines, wines.read.problems)


def _answers(wines: IdentifiedWines) -> list[str]:
    classes, findings = wines.bundle.model.classes, wines.findings
    cases = list(zip(findings.certainties.tolist(), *findings.likeliest.T.tolist(), strict=True))
    words = {
        case: str(answer_label(CERTAINTIES[case[0]], classes[case[1]], classes[case[2]]))
        for case in set(cases)
    }
    return [words[case] for case in cases]


def _percent(at: int, cultivar: str) -> Column:
    """Rounding must not make a certainty."""
    return Column(
        f"p_{at}",
        Message("column.percent_of", name=cultivar),
        lambda w: np.where(w.findings.unlike, np.nan, 100 * w.findings.probabilities[:, at]).clip(
            max=99.9
        ),
        1,
    )
