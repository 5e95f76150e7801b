"""`/papers`: do the papers' figures reproduce?"""

from dash import Input, Output, callback
from dash.development.base_component import Component

from components.address import Query, remember
from components.blocks import card, columns, note, slot
from components.controls import choice
from components.graph import graph
from components.page import Task, page
from components.studies.papers import citations, findings_table, method, overall, tally_figure
from components.studies.sources import DATA_SETS, PAPERS
from data.messages import Message, say
from data.messages.language import cached_by_language
from models.bundle import Bundle
from models.studies.papers import REPRODUCTION
from models.studies.papers.figures import Agreement, Reproduction, Section
from service import registry

DIFFERENCES = "differences"
SELECTIONS = {DIFFERENCES: Message("papers.differences")} | {
    str(each): each.message for each in Section
}
SHOW, FINDINGS = "papers-show", "papers-findings"

remember(show=SHOW)


@page("/papers", Message("page.papers"), Message("page.papers.summary"), Task.EVIDENCE, order=4)
def layout(query: Query) -> list[Component]:
    bundle = registry.active(REPRODUCTION)
    libraries = list(map(" ".join, bundle.manifest.libraries.items()))
    options = {code: str(name) for code, name in SELECTIONS.items()}
    return [
        columns(
            overall(bundle.model),
            graph(
                "papers-tally", say("papers.by_paper"), tally_figure(bundle.model), height_rem=14
            ),
            least_rem=24,
        ),
        card(
            choice(SHOW, say("batch.show"), options, query.choice("show", SELECTIONS, DIFFERENCES))
        ),
        slot(FINDINGS),
        columns(
            citations(say("papers.papers"), list(PAPERS.values())),
            citations(say("papers.data"), list(DATA_SETS.values())),
        ),
        method(),
        note(say("papers.version", version=bundle.version, libraries=libraries)),
    ]


@callback(Output(FINDINGS, "children"), Input(SHOW, "value"))
def show_findings(shown: object) -> list[Component]:
    selection = Query({"show": str(shown)}).choice("show", SELECTIONS, DIFFERENCES)
    return _tables(registry.active(REPRODUCTION), selection)


@cached_by_language(len(SELECTIONS))
def _tables(bundle: Bundle[Reproduction], selection: str) -> list[Component]:
    tables = []
    for section, findings in bundle.model.sections.items():
        if selection == DIFFERENCES:
            findings = tuple(each for each in findings if each.agreement is Agreement.DIFFERS)
        if findings and selection in (DIFFERENCES, section):
            tables.append(findings_table(section.label, findings))
    return tables
