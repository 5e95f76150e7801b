"""The batch's answer, and the questions that it has for the technician."""

from collections.abc import Iterator, Sequence

from dash.development.base_component import Component

from components.batch.buttons import edit_button
from components.batch.tally import Tally, counts_and_exports, question, questions
from components.blocks import answer, note
from components.colour.spectra.references import failure, open_questions, settled
from data.lab import CONDITIONS
from data.messages import say
from data.spectra.scan import Quantity
from models.colour.batch.summary import batch_headline, concerned, simulated_share
from models.colour.verdict import NO_WINES, VerdictLabel


def summary(tally: Tally, exports: Sequence[str]) -> list[Component]:
    """The answer, then what needs a decision."""
    said = _answer(tally, exports) if tally.of_kind("label") else None
    parts = said, failure(tally), *_questions(tally), settled(tally)
    return [each for each in parts if each is not None]


def _answer(tally: Tally, exports: Sequence[str]) -> Component:
    labels = {each: tally.count(f"label:{each}") for each in VerdictLabel}
    counts = [(each.label, count) for each, count in labels.items() if each not in NO_WINES]
    has_failed = labels[VerdictLabel.CONTROL_FAILED] > 0
    judged, clear, simulated = (
        sum(n for _, n in counts),
        tally.count("clear"),
        tally.count("simulated"),
    )
    basis = say("spectra.basis", count=tally.scans, conditions=CONDITIONS, model=tally.model)
    if tally.clients > 1:  # The first is the one to press, and one PDF would mix them.
        exports = sorted(exports, key=lambda form: form != "zip")
    return answer(
        batch_headline(clear, labels, has_failed),
        counts_and_exports(counts, exports),
        note(f"{simulated_share(simulated, judged)} {basis}" if simulated else basis),
        tone="bad" if has_failed else "good" if 0 < clear == concerned(labels) else "neutral",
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
    yield from open_questions(tally)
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
