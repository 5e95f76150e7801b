"""The batch's answer, and the questions that it has for the technician."""

from collections.abc import Iterator, Sequence

from dash.development.base_component import Component

from components.batch.buttons import ROWS, button, edit_button
from components.batch.tally import Tally, counts_and_exports, question, questions
from components.blocks import answer, note
from data.lab import CONDITIONS
from data.messages import say
from data.spectra.scan import Quantity
from models.colour.batch.wine import batch_headline, simulated_share
from models.colour.verdict import VerdictLabel


def summary(tally: Tally, exports: Sequence[str]) -> list[Component]:
    """The answer, then what needs a decision."""
    return [*([_answer(tally, exports)] if tally.of_kind("label") else []), *_questions(tally)]


def _answer(tally: Tally, exports: Sequence[str]) -> Component:
    counts = [(each.label, tally.count(f"label:{each}")) for each in VerdictLabel]
    judged, clear, simulated = (
        sum(n for _, n in counts),
        tally.count("clear"),
        tally.count("simulated"),
    )
    with_verdict = judged - tally.count(f"label:{VerdictLabel.NO_COLOUR}")
    basis = say("spectra.basis", count=tally.scans, conditions=CONDITIONS, model=tally.model)
    if tally.clients > 1:  # The first is the one to press, and one PDF would mix them.
        exports = sorted(exports, key=lambda form: form != "zip")
    return answer(
        batch_headline(clear, with_verdict),
        counts_and_exports(counts, exports),
        note(f"{simulated_share(simulated, judged)} {basis}" if simulated else basis),
        tone="good" if 0 < clear == with_verdict else "neutral",
    )


def _questions(tally: Tally) -> Iterator[Component]:
    if unknown := tally.count("unknown"):
        options = {
            Quantity.ABSORBANCE: say("spectra.is_absorbance"),
            Quantity.PERCENT: say("spectra.is_percent"),
            Quantity.FRACTION: say("spectra.is_fraction"),
        }
        yield question(
            say("spectra.which_quantity", count=unknown),
            *(edit_button(text, "quantity", ["unknown"], value=q) for q, text in options.items()),
        )
    if doubts := tally.count("doubt"):
        paths = {mm: say("spectra.is_path", count=doubts, mm=mm) for mm in ("1", "10")}
        yield question(
            say("spectra.which_path", names=tally.marks["doubt"].listed),
            *(edit_button(text, "path", ["doubted_scan"], value=mm) for mm, text in paths.items()),
            button(say("spectra.each_path"), ROWS.action("showView", view="attention"))
            if doubts > 1
            else None,
        )
    if stems := {stem: each for stem, each in tally.of_kind("stem").items() if each.count > 1}:
        yield questions(
            say("spectra.one_wine", count=len(stems)),
            [(each.listed, _one_wine([stem])) for stem, each in stems.items()],
            _one_wine(list(stems), for_all=True),
            tone="neutral",
        )


def _one_wine(stems: Sequence[str], for_all: bool = False) -> list[Component]:
    marks = [f"stem:{stem}" for stem in stems]
    yes = say("spectra.average_all") if for_all else say("spectra.average_them")
    no = say("spectra.keep_all_apart") if for_all else say("spectra.keep_apart")
    return [edit_button(yes, "average_by_suffix", marks), edit_button(no, "separate", marks)]
