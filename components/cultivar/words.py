"""Names, lists and money as the cultivar pages write them."""

from collections.abc import Iterable, Sequence
from typing import Any

from dash.development.base_component import Component

from components.blocks import note
from components.cultivar.short_names import short_names
from components.figure import plain, series_colour
from components.key import key
from data.messages import Message, say
from data.wording import both
from models.bundle import Bundle
from models.cultivar.model import CultivarModel, Study

CURRENCIES = {"USD": "$", "EUR": "€", "GBP": "£", "CHF": "CHF\u00a0"}
WIDE_LEGEND = {
    "xref": "container",
    "yref": "container",
    "y": 1,
    "yanchor": "top",
    "traceorder": "normal",
}


def listed(names: Iterable[str], most: int = 13) -> Message:
    """`a, b and c`, or `a, b and 9 more`."""
    names = list(names)
    if len(names) > most:
        return Message("names.and_more", names=names[: most - 1], more=len(names) - most + 1)
    if len(names) > 1:
        return Message("names.and_last", names=names[:-1], last=names[-1])
    return Message("names.all", names=names)


def assay_names(model: Study, columns: Iterable[int]) -> list[str]:
    """The labels of these measurements."""
    return [model.measurements[column].name for column in columns]


def money(amount: float, currency: str) -> str:
    """With cents only where there are some."""
    sign = CURRENCIES.get(currency) or CURRENCIES[say("format.currency")]
    if round(amount, 2) % 1 == 0:
        return say("money.whole", amount=amount, sign=sign)
    return say("money.with_cents", amount=amount, sign=sign)


def labels(names: Sequence[str]) -> list[str]:
    """A user's names for a Plotly figure: short, and as plain text."""
    return list(map(plain, short_names(names)))


def assay_labels(model: Study) -> list[str]:
    """Each measurement's name for a Plotly figure."""
    return labels([each.name for each in model.measurements])


def class_key(classes: Sequence[str], marks: str) -> Component:
    """The classes' colours, on each of these marks in turn."""
    return key(
        (marks[index % len(marks)], series_colour(index), name)
        for index, name in enumerate(short_names(classes))
    )


def named_axis(names: Sequence[str], *, downwards: bool = False) -> dict[str, Any]:
    """An axis with a name at 0, 1, 2… Plotly would take a name like `2019` for a number."""
    ends = [-0.5, len(names) - 0.5]
    return {
        "tickvals": list(range(len(names))),
        "ticktext": labels(names),
        "range": ends[::-1] if downwards else ends,
        "ticks": "",
        "ticklabelstandoff": 6,
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }


def rows_height(count: int) -> float:
    """The height, in rem, of a graph with a row for each of so many names."""
    return max(11, 4 + 1.35 * count)


def only_among(model: CultivarModel) -> str:
    """What must be said beside any cultivar that the model names."""
    return say("cultivar.only_among", cultivars=listed(model.classes, most=6))


def provenance(bundle: Bundle[CultivarModel]) -> Component:
    """Which model a page shows."""
    model, size = bundle.model, bundle.manifest.data_size
    studied = len(model.scorer.wines)
    about = Message(
        "cultivar.provenance",
        version=bundle.version,
        wines=size,
        cultivars=len(model.classes),
        count=len(model.measurements),
    )
    sampled = Message("cultivar.sampled", wines=studied)
    return note(str(both(about, sampled) if studied < size else about))
