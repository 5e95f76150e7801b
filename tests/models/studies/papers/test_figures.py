import pytest

from components.studies.sources import PAPERS
from data.dataset import Dataset
from data.errors import InputError
from data.wine_quality import WineType, load_wine_quality
from models.bundle import load_pretrained
from models.family import no_progress
from models.studies.papers import REPRODUCTION, blanc_de_noir
from models.studies.papers.figures import UNEXPLAINED, Agreement, Section, compare
from models.training import train


@pytest.mark.parametrize(
    ("printed", "ours", "close", "expected"),
    [
        ("0.5813", 0.58125, None, Agreement.SAME),
        ("-0.39", -0.3906, None, Agreement.SAME),
        ("0.39", -0.3906, None, Agreement.DIFFERS),
        ("0.6750", 0.6751, None, Agreement.DIFFERS),
        ("128", 123, None, Agreement.DIFFERS),
        ("0.93", 0.88, (0.8, 0.95), Agreement.CLOSE),
        ("0.93", 0.88, (0.8, 0.92), Agreement.DIFFERS),
        ("0.93", float("nan"), None, Agreement.DIFFERS),
    ],
)
def test_agreement_is_judged_at_the_printed_precision(printed, ours, close, expected):
    finding = compare("A figure", printed, ours, "A reason.", close=close)
    assert finding.agreement is expected
    assert bool(str(finding.note)) == (expected is not Agreement.SAME)


def test_shipped_result_covers_all_papers_and_gives_a_reason_for_each_difference():
    found = load_pretrained(REPRODUCTION).model
    checked = [(section, each) for section, each in found.findings if each.ours is not None]
    assert len(checked) >= 60
    assert {section.paper for section, _ in checked} == set(PAPERS)
    assert all(
        str(each.note) not in ("", str(UNEXPLAINED))
        for _, each in checked
        if each.agreement != "same"
    )
    listed = [each.figure for each in blanc_de_noir.findings(None, no_progress)]
    assert listed == [each.figure for each in found.sections[Section.BLANC_DE_NOIR]]


def test_colour_figures_are_recomputed_from_the_reference_table(reference_wines, monkeypatch):
    monkeypatch.setattr(blanc_de_noir, "_TUNED_SPLITS", 2)
    ours = {
        str(each.figure): each.ours for each in blanc_de_noir.findings(reference_wines, no_progress)
    }
    assert ours["Figure 5: training wines"] == 123
    assert ours["Figure 5: F1 on the test part, SVM on L*a*b*"] == pytest.approx(0.881, abs=0.005)


def test_papers_are_not_checked_on_other_wines():
    red = load_wine_quality(WineType.RED)
    with pytest.raises(InputError, match="papers' own wines"):
        train(REPRODUCTION, Dataset(red.measurements[:3], red.values[:, :3], red.labels))
