"""The batch of `/score`: a wine a row, each of its own type unless one is chosen for all."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from data.chemistry import ANALYSES, CHEMISTRY, KEYS, TOTAL_ACIDITY
from data.details import Details
from data.errors import Problem
from data.grades import GRADES
from data.measurements import Measurement
from data.messages import Message, say
from data.quality_tables import (
    ASSUMED,
    LONE_TOTAL,
    ONLY,
    TYPE,
    is_assumed,
    read_statements,
    type_under,
)
from data.tables import Table, read_tables
from data.uploads import Upload
from data.wine_quality import WineType
from models.quality import QUALITY_FAMILIES
from models.quality.scorers import EQUATIONS, Scorer
from models.quality.scoring import is_outside
from models.studies.ensemble import ENSEMBLES
from service import registry
from service.tools.batch.document import Batch
from service.tools.batch.edits import Edit, Edited
from service.tools.batch.tool import (
    Entry,
    Grid,
    GridColumn,
    Settings,
    Tool,
    Wines,
    cells_of,
    details_of,
    grid_columns,
    kept_details,
    name_of,
)
from service.tools.held import StoredMessage, pack, unpack
from service.tools.score import Scored, score
from service.tools.score_table import ScoredWines

TYPES = "types"
"""The batch's fact that holds the type that is chosen for all."""

_SEEN_ON_A_PHONE = ("name", "score")
_LAST = ("model", "limits", "remarks")
_WIDTHS = {"wine": 70, "grade": 125, "stack_grade": 130, "missing": 240}


LoneTotal = Annotated[float, Field(ge=TOTAL_ACIDITY.low, le=TOTAL_ACIDITY.high)]


class AnalysisReading(NamedTuple):
    """`own` and `only` are as `read_statements` gives them. A refusal needs `source` and `row`."""

    name: str
    values: str
    own: WineType | StoredMessage
    only: WineType | None
    source: str
    row: int
    details: Details | None = None
    lone_total: LoneTotal | None = None


class _Score(Tool[AnalysisReading]):
    name, reading = "score", AnalysisReading

    def edits(self) -> dict[str, Edit]:
        return super().edits() | {TYPES: _choose_types}

    def objection(self, settings: Settings) -> Callable[[Entry[AnalysisReading]], Problem | None]:
        chosen = _wine_type(settings.get(TYPES))

        def lacks_type(entry: Entry[AnalysisReading]) -> Problem | None:
            _, read = entry
            if isinstance(why := type_under(chosen, read.own, read.only), Message):
                return Problem(read.source, why, name_of(entry), read.row)
            return None

        return lacks_type

    def read(
        self, upload: Upload, settings: Settings
    ) -> tuple[list[Entry[AnalysisReading]], Table]:
        default = _wine_type(settings.get("wine")) or WineType.RED
        empty = Table.of(CHEMISTRY, notes={TYPE: [], ONLY: [], LONE_TOTAL: []})
        table = read_tables([upload], lambda each: read_statements(each, default), empty)
        own, only = table.notes[TYPE], table.notes[ONLY]
        # A long table's rows need not each repeat the file's name.
        sources = [
            s if isinstance(t, Message) else "" for s, t in zip(table.sources, own, strict=True)
        ]
        columns = table.names, pack(table.values), own, only, sources, table.rows.tolist()
        readings = map(AnalysisReading, *columns, kept_details(table), table.notes[LONE_TOTAL])
        return [(None, each) for each in readings], table

    def choices(self) -> tuple[Sequence[Measurement], dict[str, Message]]:
        return ANALYSES, {TYPE: Message("taken.wine_type")}

    def model(self) -> str:
        families: list[Any] = [*QUALITY_FAMILIES.values(), *ENSEMBLES.values()]
        return ", ".join(map(registry.active_version, families))

    def columns(self, wines: Wines[AnalysisReading], settings: Settings) -> Table:
        readings = [reading for (_, reading), *_ in wines]
        chosen = _wine_type(settings.get(TYPES))
        types: list[Any] = [type_under(chosen, each.own, each.only) for each in readings]
        values = unpack([each.values for each in readings], len(CHEMISTRY), gaps=True)
        return Table.of(
            CHEMISTRY,
            values,
            [name_of(wine[0]) for wine in wines],
            {
                TYPE: types,
                ASSUMED: [is_assumed(chosen, each.only) for each in readings],
                LONE_TOTAL: [each.lone_total for each in readings],
            },
            details=details_of(wines),
        )

    def result(self, columns: Table, settings: Settings) -> Scored:
        equation = next(
            (e for e in EQUATIONS if e == settings.get("equation")), Scorer.CROSS_VALIDATED
        )
        return score(columns, equation)

    def grid(self, wines: Wines[AnalysisReading], settings: Settings) -> Grid:
        table = self.result(self.columns(wines, settings), settings).table()
        scored = table.rows
        shown = {each.key: each for each in grid_columns(table, _WIDTHS)}
        first = [shown.pop(key) for key in _SEEN_ON_A_PHONE]
        columns = [*first, GridColumn("open", say("batch.open"), 78, look="open"), *shown.values()]
        columns.sort(key=lambda each: each.key in _LAST)
        return Grid(
            {"wines": columns}, cells_of(table, marks=list(_marks(scored)), open=scored.types)
        )


SCORE = _Score()


def _marks(wines: ScoredWines) -> Iterator[list[str]]:
    scores = wines.scores
    for wine, is_assumed_type, version, grade, limits, warnings, missing, telling in zip(
        wines.types,
        wines.are_assumed.tolist(),
        wines.versions,
        scores.grades.tolist(),
        wines.limits,
        wines.warnings,
        wines.missing([f"missing:{key}" for key in KEYS]),
        scores.next_measurements.tolist(),
        strict=True,
    ):
        yield [
            f"grade:{GRADES[grade]}" if grade >= 0 else "too_little",
            f"model:{version}",
            *["past_limit"] * bool(limits),
            *["outside"] * (grade >= 0 and is_outside(warnings)),
            *[f"assumed:{wine}"] * is_assumed_type,
            *missing,
            *[f"next:{KEYS[telling]}"] * bool(missing),
        ]


def _wine_type(code: object) -> WineType | None:
    return WineType(str(code)) if code in list(WineType) else None


def _choose_types(batch: Batch, _: Sequence[int], code: str) -> Edited:
    return Edited(batch.with_facts({TYPES: code}))
