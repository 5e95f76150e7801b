"""The practical's answers, in bold, are what its links show."""

import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest

from benchmarks.servers import ROOT
from components.address import Query
from components.cultivar.convergence import form
from models.cultivar.logistic import Method, importance, kept
from service.tools import classroom

QUESTIONS, ANSWERS = (
    dict(re.findall(r"(?ms)^(\d+)\. (.*?)(?=^\S|\Z)", part))
    for part in (ROOT / "docs/practical.md").read_text("utf-8").split("## Answers")
)


def study():
    return classroom.descended(None).study


def run(link):
    return classroom.run(form.read(form.in_address(link)), (0, 1)).all_features


def fit(link):
    return study().fits[Method(link.text("model"))]


def percent(share):
    return f"{100 * share:.1f}"


def by_class(link):
    losses = run(link).train_loss
    return [f"{each:.4f}" for each in (losses[0, 0], *losses[-1])]


def loss(link):
    return [f"{run(link).train_loss[-1].mean():.3g}"]


def heaviest(link):
    top = fit(link).ranking[0]
    return [study().measurements[top].label, f"{importance(fit(link).weights)[top]:.2f}"]


def sparse(link):
    used = kept(study().path.l1[study().path.nearest(float(link.text("C")))].weights)
    return [*used.sum(axis=0), used.any(axis=1).sum()]


def cheapest(link):
    prices, catalogue = np.array(link.text("price_list").split("_"), float), study().catalogue
    best = catalogue.cheapest(prices, float(link.text("target")) / 100)
    names = ", ".join(study().measurements[each].label for each in best.panel)
    return [names, f"{best.price:g}", percent(best.accuracy), percent(catalogue.optimism)]


SHOWN = {
    "1": by_class,
    **dict.fromkeys("234", loss),
    "5": lambda link: [percent(run(link).train.accuracy)],
    "6": lambda link: [*loss(link), percent(run(link).test.accuracy)],
    "7": heaviest,
    "8": lambda link: map(
        percent, [fit(link).test.binary_accuracy.mean(), fit(link).test.accuracy]
    ),
    "9": sparse,
    "10": cheapest,
}


def shown(number):
    addresses = re.findall(r"\((http\S+?)\)", QUESTIONS[number])
    links = (Query(parse_qs(urlsplit(each).query)) for each in addresses)
    return [str(figure) for link in links for figure in SHOWN[number](link)]


@pytest.mark.parametrize("number", QUESTIONS | ANSWERS | SHOWN)
def test_an_answer_is_what_its_links_show(number):
    assert re.findall(r"\*\*(.+?)\*\*", ANSWERS[number]) == shown(number) != []
