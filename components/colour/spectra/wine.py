"""One wine of the batch, in full."""

from dash import html
from dash.development.base_component import Component

from components.address import link
from components.blocks import Tone, answer, card, figures, note
from components.colour.styles import tone
from components.notice import notice
from components.table import Column, table
from data.details import OF_A_SAMPLE
from data.lab import LAB, Lab
from data.messages import say
from models.bundle import Bundle
from models.colour.batch.wine import Wine
from models.colour.verdict import PINKS, UNCONCERNED, Verdict, VerdictLabel, yes_or_no
from models.studies.colour.results import ColourStudy

_MOST_SCANS = 24
_TONES: dict[VerdictLabel, Tone] = {
    **dict.fromkeys(UNCONCERNED, "neutral"),
    **dict.fromkeys(PINKS, "bad"),
    VerdictLabel.PATH_IN_DOUBT: "caution",
    VerdictLabel.DILUTED: "caution",
    VerdictLabel.CONTROL_PASSED: "good",
    VerdictLabel.CONTROL_FAILED: "bad",
}


def in_full(study: Bundle[ColourStudy], wine: Wine) -> list[Component | None]:
    """The wine in view, which wine.js asks for."""
    return [wine_card(wine), _readings_table(wine), spectral_answers(study, wine)]


def wine_card(wine: Wine) -> Component:
    """The verdict, the figures and the warnings."""
    check, details = wine.check, wine.replicates[0].scan.details
    whose = html.Small(" · ".join(filter(None, (getattr(details, each) for each in OF_A_SAMPLE))))
    return answer(
        wine.headline,
        html.Div(
            [swatch(check.colour) if check.has_colour else None, html.Strong(wine.name), whose],
            className="wine-name",
        ),
        wine.explanation,
        figures({label: text for label, text in wine.figures.items() if text != "–"}),
        figures(check.chances) if check.chances and wine.is_settled else None,
        *(notice(warning, tone="caution") for warning in wine.warnings),
        note(" ".join([wine.how_read, *wine.notes])),
        _check_link(wine.as_typed) if wine.as_typed else None,
        tone=_TONES.get(wine.label) or tone(check),
    )


def _readings_table(wine: Wine) -> Component | None:
    """Both readings of a wine whose path is in doubt, else its replicates if it has several."""
    numbers = [Column(axis.label, axis.decimals) for axis in LAB]
    if wine.if_1mm:
        readings = {10: wine.check, 1: wine.if_1mm}
        rows = [
            (
                say("spectra.path", mm=mm),
                *each.colour,
                say("capitalised", name=each.leaning)
                if each.leaning
                else Verdict.OUT_OF_RANGE.label,
            )
            for mm, each in readings.items()
        ]
        return table(
            say("spectra.both_readings"),
            [say("spectra.if_measured"), *numbers, say("spectra.leans_to")],
            rows,
            simulated=wine.simulated,
        )
    if wine.spread is None:
        return None
    scans = [
        (each.scan.name, *each.check.colour, each.distance, each.status)
        for each in wine.replicates[:_MOST_SCANS]
        if each.check.has_colour
    ]
    columns: list[Column | str] = [
        say("column.scan"),
        *numbers,
        Column("ΔE*ab", 2),
        say("column.verdict"),
    ]
    spread = say("spectra.spread", count=len(wine.replicates), spread=wine.spread)
    return table(say("spectra.replicates"), columns, scans, spread, simulated=wine.simulated)


def spectral_answers(study: Bundle[ColourStudy], wine: Wine) -> Component | None:
    """What the study's two spectral models say, once a lab's own spectra have trained them."""
    models = study.model.spectral_models
    if (
        models is None
        or wine.spectrum is None
        or not wine.is_settled
        or wine.check.probabilities is None
    ):
        return None
    answers = models.answers(wine.spectrum[None]).items()
    return card(
        figures({pipeline.label: yes_or_no(yes[0]) for pipeline, yes in answers}),
        note(say("spectra.spectral_note", study=study.version)),
        title=say("spectra.spectral_models"),
    )


def swatch(colour: Lab) -> Component:
    """The wine's colour."""
    return html.Span(className="swatch", style={"--colour": colour.hex})


def _check_link(typed: dict[str, str]) -> Component:
    address = link("/check", **typed)
    return html.P(html.A(say("spectra.open_in_check"), href=address, target="_blank"))
