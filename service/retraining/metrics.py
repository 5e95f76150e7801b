"""The models' metrics in words."""

from collections.abc import Mapping
from typing import NamedTuple

from data.messages.numbers import format_number, format_percent


class Metric(NamedTuple):
    """A title, which way is better, and whether the value is a share from 0 to 1."""

    title: str
    better: str = ""
    is_share: bool = True


_METRICS = {
    "firm": Metric("Firm verdicts", "higher"),
    "firm_wrong": Metric("Firm, but wrong on blanc de noir or not", "lower"),
    "firm_wrong_style": Metric("Firm, but the wrong style", "lower"),
    "rose_clear": Metric("Rosés called clear of rosé", "lower"),
    "blanc_de_noir_clear": Metric("Blancs de noir called clear of rosé", "higher"),
    "svm_wrong": Metric("The paper’s SVM is wrong", "lower"),
    "accuracy": Metric("Accuracy", "higher"),
    "called_unlike": Metric("Called unlike every cultivar", "lower"),
    "adaptive_accuracy": Metric("Accuracy with adaptive testing", "higher"),
    "adaptive_likeliest": Metric("The same, of the likeliest cultivar", "higher"),
    "adaptive_assays": Metric("Assays that adaptive testing needs", "lower", is_share=False),
    "rmse": Metric("Error of the score (RMSE)", "lower", is_share=False),
    "coverage": Metric("Scores inside their 90 % interval", "nearer 90 %"),
    "cross_validated_equation_rmse": Metric("Error of our equation", "lower", is_share=False),
    "published_equation_rmse": Metric("Error of the published equation", "lower", is_share=False),
    "grade_calibration_error": Metric("Calibration error of the grades", "lower"),
    "logistic_accuracy": Metric("Accuracy of logistic regression", "higher"),
    "svm_accuracy": Metric("Accuracy of the SVM", "higher"),
    "best_accuracy": Metric("Accuracy of the best model", "higher"),
    "baseline_accuracy": Metric("Accuracy of always the commonest score"),
    "stack_accuracy": Metric("Accuracy of the stack", "higher"),
    "stack_balanced_accuracy": Metric("Balanced accuracy of the stack", "higher"),
    "screen_balanced_accuracy": Metric("Balanced accuracy of the screen", "higher"),
}


def metric_rows(*models: Mapping[str, float]) -> list[list[str]]:
    """A row for each of the first model's metrics: its title, each value, and the better way."""
    rows = []
    for key in models[0]:
        plain = Metric(key.replace("_", " ").capitalize(), is_share=False)
        metric = _METRICS.get(key, plain)
        values = [_format(metric, each[key]) if key in each else "" for each in models]
        rows.append([metric.title, *values, metric.better])
    return rows


def _format(metric: Metric, value: float) -> str:
    return format_percent(value, 1) if metric.is_share else format_number(value, 3)
