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

_CLEAR = {True: "Clear of rosé.", False: "Not clear of rosé."}


def blend_answer(trial: Blend) -> Component:
    """The largest share of the pinker wine that stays clear of rosé."""
    pinker, paler = trial.pinker.name, trial.paler.name
    kind = note(str(SIMULATED)) if trial.pinker.simulated or trial.paler.simulated else None
    if trial.clear is None:
        return answer(
            "No blend of these is clear of rosé", "Try a paler wine.", kind, tone="caution"
        )
    least, most = trial.clear
    floor = f" With less than {format_percent(least, 1)} it is not." if least else ""
    if most == 1 and not least:
        return answer("Every blend of these is clear of rosé", kind, tone="good")
    return answer(
        f"Up to {format_percent(most, 1)} of {pinker}",
        f"So much of it, by volume, leaves a blend with {paler} clear of rosé.{floor}",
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
            "detail": f"{check.colour.text}. {_CLEAR[check.clear_of_rose]}",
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
