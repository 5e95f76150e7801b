"""What `/identify` adds to the batch."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from dash import Input, State
from dash.development.base_component import Component

from components.batch.buttons import BATCH
from components.batch.layout import batch, connect, intake
from components.batch.tally import Tally, counts_and_exports, summarise
from components.blocks import answer, card, note
from components.cultivar.words import only_among
from data.limits import TABLE_ROWS
from data.messages import say
from models.cultivar.identifier import Certainty
from models.cultivar.model import CultivarModel


def connect_batch(exports: Sequence[str], prices: Any, model: Callable[[], CultivarModel]) -> None:
    """Have the batch follow the fields that hold the prices."""
    connect("identify", BATCH, Input(prices, "value"), State(prices, "id"), given=[{}])
    summarise("identify", lambda tally: [_answer(tally, exports, model())])


def identify_batch(config: Mapping[str, Any]) -> Component:
    """The batch, under its own heading."""
    zone = intake(say("identify.drop"), say("identify.drop_hint"), TABLE_ROWS)
    return batch(config, card(zone, title=say("identify.many")), hint=say("identify.hint"))


def _answer(tally: Tally, exports: Sequence[str], model: CultivarModel) -> Component:
    counts = [(name, each.count) for name, each in tally.of_kind("cultivar").items()]
    others = [
        (
            say("identify.undecided"),
            tally.count(Certainty.UNSURE) + tally.count(Certainty.UNDECIDED),
        ),
        (say("identify.unlike_any"), tally.count(Certainty.UNLIKE)),
    ]
    return answer(
        say("identify.identified", count=tally.wines, sure=sum(count for _, count in counts)),
        counts_and_exports([*counts, *others], exports),
        note(say("identify.by_model", among=only_among(model), model=tally.model)),
    )
