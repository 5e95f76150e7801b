"""How a verdict is reached, in the words that the pages and the reports share."""

from data.messages import Message
from data.styles import STYLES
from data.wording import both
from models.bundle import Bundle
from models.colour.model import ColourModel
from models.colour.verdict import CLEAR_OF_ROSE, FIRM, NO_RULING

Method = dict[Message, Message]
"""Paragraphs by their headings."""

VALUES_METHOD: Method = {Message("method.colour"): Message("method.colour.values")}
FILTERS_METHOD: Method = {Message("method.estimate"): Message("method.estimate.text")}
SPECTRA_METHOD: Method = {
    Message("method.colour"): Message("method.colour.spectra"),
    Message("method.path"): Message("method.path.text"),
    Message("method.replicates"): Message("method.replicates.text"),
}


def verdict_method(bundle: Bundle[ColourModel]) -> Method:
    """The rule, with this model's own limits and accuracy."""
    model = bundle.model
    limits = Message(
        "method.range.text", chroma=model.range.min_chroma, distance=model.range.max_distance
    )
    return {
        Message("method.verdict"): Message("method.verdict.text", clear=CLEAR_OF_ROSE, firm=FIRM),
        Message("method.range"): limits,
        Message("method.model"): both(_fitted(bundle), _accuracy(bundle.manifest.metrics)),
        Message("method.standing"): NO_RULING,
    }


def short_verdict_method(bundle: Bundle[ColourModel]) -> Method:
    """Paragraphs in place of the rule's longest, for a client, who needs no account of the SVM."""
    metrics = bundle.manifest.metrics
    accuracy = Message("report.accuracy", **metrics) if "firm" in metrics else _accuracy(metrics)
    return {
        Message("method.verdict"): Message("report.verdict", clear=CLEAR_OF_ROSE, firm=FIRM),
        Message("method.model"): both(_fitted(bundle), accuracy),
    }


def _fitted(bundle: Bundle[ColourModel]) -> Message:
    counts = [
        Message("method.model.count", number=count, style=style)
        for count, style in zip(bundle.model.counts, STYLES, strict=True)
    ]
    wines = Message("bundle.wines", count=bundle.manifest.data_size)
    return Message("method.model.text", version=bundle.version, wines=wines, counts=counts)


def _accuracy(metrics: dict[str, float]) -> Message:
    if "firm" not in metrics:
        return Message("method.accuracy.unknown")
    return Message("method.accuracy.text", **metrics)
