"""A blend trial: its answer, and what the slider shows at each of its stops."""

from dash import html
from dash.development.base_component import Component

from components.blocks import answer, note
from components.colour.styles import tone
from data.messages import say
from data.messages.numbers import format_percent
from models.colour.batch.faults import SIMULATED
from models.colour.blend import Blend
from models.colour.model import ColourModel


def blend_answer(trial: Blend) -> Component:
    """The largest share of the pinker wine that stays clear of rosé."""
    pinker, paler = trial.pinker.name, trial.paler.name
    kind = note(str(SIMULATED)) if trial.pinker.simulated or trial.paler.simulated else None
    if trial.clear is None:
        return answer(say("spectra.no_blend"), say("spectra.try_paler"), kind, tone="caution")
    least, most = trial.clear
    if most == 1 and not least:
        return answer(say("spectra.every_blend"), kind, tone="good")
    return answer(
        say("spectra.up_to", share=most, name=pinker),
        say("spectra.leaves_clear", name=paler),
        say("spectra.at_least", share=least) if least else None,
        kind,
        tone="good",
    )


def blend_stops(model: ColourModel, trial: Blend) -> dict[str, object]:
    """The blend at each whole percent, so that the slider needs no request."""
    stops = [
        {
            "share": format_percent(percent / 100),
            "swatch": check.colour.hex,
            "headline": check.headline,
            "detail": say("spectra.stop_clear", colour=check.colour.text)
            if check.clear_of_rose
            else say("spectra.stop_not_clear", colour=check.colour.text),
            "tone": tone(check),
        }
        for percent, check in enumerate(model.check_all(trial.colours[::10]))
    ]
    caption = say("spectra.share_of", pinker=trial.pinker.name, paler=trial.paler.name)
    return {"caption": caption, "stops": stops}


def blend_view(id: str) -> Component:
    """The place where the browser shows one stop."""
    parts = [html.Strong(id=f"{id}-headline"), html.Span(id=f"{id}-detail")]
    return html.Div([html.Span(className="swatch"), html.Div(parts)], id=id, role="status")
