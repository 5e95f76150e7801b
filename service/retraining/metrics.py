"""The models' metrics in words."""

from collections.abc import Mapping
from typing import NamedTuple

from data.messages import Message
from data.messages.numbers import format_number, format_percent


class Metric(NamedTuple):
    """A title, which way is better, and whether the value is a share from 0 to 1."""

    title: Message | str
    better: Message | str = ""
    is_share: bool = True


_HIGHER, _LOWER = Message("better.higher"), Message("better.lower")
_METRICS = {
    "firm": Metric(Message("metric.firm"), _HIGHER),
    "firm_wrong": Metric(Message("metric.firm_wrong"), _LOWER),
    "firm_wrong_style": Metric(Message("metric.firm_wrong_style"), _LOWER),
    "rose_clear": Metric(Message("metric.rose_clear"), _LOWER),
    "blanc_de_noir_clear": Metric(Message("metric.blanc_de_noir_clear"), _HIGHER),
    "svm_wrong": Metric(Message("metric.svm_wrong"), _LOWER),
    "accuracy": Metric(Message("metric.accuracy"), _HIGHER),
    "called_unlike": Metric(Message("metric.called_unlike"), _LOWER),
    "adaptive_accuracy": Metric(Message("metric.adaptive_accuracy"), _HIGHER),
    "adaptive_likeliest": Metric(Message("metric.adaptive_likeliest"), _HIGHER),
    "adaptive_assays": Metric(Message("metric.adaptive_assays"), _LOWER, is_share=False),
    "rmse": Metric(Message("metric.rmse"), _LOWER, is_share=False),
    "coverage": Metric(Message("metric.coverage"), Message("better.nearer_90")),
    "cross_validated_equation_rmse": Metric(
        Message("metric.cross_validated_equation_rmse"), _LOWER, is_share=False
    ),
    "published_equation_rmse": Metric(
        Message("metric.published_equation_rmse"), _LOWER, is_share=False
    ),
    "grade_calibration_error": Metric(Message("metric.grade_calibration_error"), _LOWER),
    "logistic_accuracy": Metric(Message("metric.logistic_accuracy"), _HIGHER),
    "svm_accuracy": Metric(Message("metric.svm_accuracy"), _HIGHER),
    "best_accuracy": Metric(Message("metric.best_accuracy"), _HIGHER),
    "baseline_accuracy": Metric(Message("metric.baseline_accuracy")),
    "stack_accuracy": Metric(Message("metric.stack_accuracy"), _HIGHER),
    "stack_balanced_accuracy": Metric(Message("metric.stack_balanced_accuracy"), _HIGHER),
    "screen_balanced_accuracy": Metric(Message("metric.screen_balanced_accuracy"), _HIGHER),
}


def metric_rows(*models: Mapping[str, float]) -> list[list[str]]:
    """A row for each of the first model's metrics: its title, each value, and the better way."""
    rows = []
    for key in models[0]:
        plain = Metric(key.replace("_", " ").capitalize(), is_share=False)
        metric = _METRICS.get(key, plain)
        values = [_format(metric, each[key]) if key in each else "" for each in models]
        rows.append([str(metric.title), *values, str(metric.better)])
    return rows


def _format(metric: Metric, value: float) -> str:
    return format_percent(value, 1) if metric.is_share else format_number(value, 3)
