"""Ten classes, and long names, can be told apart."""

import itertools
import re

import colour
import numpy as np
import pytest

from benchmarks.servers import ROOT
from components.cultivar import weights
from components.cultivar.convergence import player
from components.cultivar.short_names import short_names
from components.figure import series_colour
from data.own_table import MOST_CLASSES
from models.cultivar.logistic import Method
from service.tools import own_table
from tests.own_tables import as_file, simulated

CLASSES = tuple("ABCDEFGHIJ")


@pytest.fixture(scope="module")
def study():
    return own_table.read(as_file(simulated(dict.fromkeys(CLASSES, 8), columns=6))).study


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_each_class_has_a_colour_of_its_own(theme):
    stylesheet = (ROOT / "assets/00-theme.css").read_text()
    names = [series_colour(each)[4:-1] for each in range(MOST_CLASSES)]
    codes = [re.findall(rf"{name}: (#\w+)", stylesheet)[theme] for name in names]
    labs = colour.XYZ_to_Lab(colour.sRGB_to_XYZ(colour.notation.HEX_to_RGB(codes)))
    assert min(itertools.starmap(colour.delta_E, itertools.combinations(labs, 2))) > 15


def test_the_shown_weights_fill_their_axis_and_a_longer_interval_ends_in_an_arrowhead(study):
    method = Method.UNPENALISED
    fit, stability, cut = study.fits[method], study.stability[method], 0
    for shown in range(MOST_CLASSES):
        reach = weights.weight_reach(study, method, [shown])
        figure = weights.signed_bars(study, method, shown, reach)
        (bars, whiskers), end = figure["data"], figure["layout"]["xaxis"]["range"][1]
        assert 0.45 < np.abs(bars["x"]).max() / end < 1
        ends = np.column_stack([stability.low[:, shown], stability.high[:, shown]])[fit.ranking]
        np.testing.assert_allclose(bars["customdata"], ends, atol=1e-3)
        heads = np.reshape(whiskers["marker"]["size"], (-1, 3))[:, :2] > 0
        assert (heads == (np.abs(ends) > reach)).all()
        cut += heads.sum()
    assert cut


def test_a_legend_holds_each_mark_and_its_name_in_one_entry():
    entries = [each.children for each in player.legend(CLASSES).content[0].children]
    assert tuple(name for _, name in entries) == CLASSES
    assert len({mark.style["color"] for mark, _ in entries}) == MOST_CLASSES


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Hue", "Nonflavanoid phenols in all"], ["Hue", "Nonflavanoid ph…in all"]),
        (
            [f"Concentration of volatile compound {n} (mg/L)" for n in (1, 2)],
            ["Concentration of…1…", "Concentration of…2…"],
        ),
        (
            [f"mean_intensity_of_{a}_at_{b}_degrees" for a in ("red", "blue") for b in (5, 20)],
            [
                "mean intensity…red…5…",
                "mean intensity…red…20…",
                "mean intensity…blue…5…",
                "mean…blue…20…",
            ],
        ),
    ],
)
def test_a_short_name_keeps_what_tells_it_from_the_others(names, short):
    assert short_names(names) == short
