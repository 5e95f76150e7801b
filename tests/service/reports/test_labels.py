"""What a batch's headline, figures and report call its wines."""

from datetime import date, timedelta

import pytest

from components.colour.spectra.figures import plane_figure, spectra_figure
from data.uploads import Upload
from models.colour import BLANC_DE_NOIR
from models.colour.batch.summary import batch_headline
from models.colour.verdict import NO_WINES, VerdictLabel
from service import registry
from service.reports import charts
from tests.batch import read_into_wines, sent_to
from tests.service.reports.test_client_reports import DAY, post, table, text

WINES = table("Either,,99.07,-0.4,3.92", "Near,,97.84,1.97,4.13", "Pink,,89.09,21.39,0.18")


@pytest.mark.parametrize(
    ("clear", "pale", "reds", "expected"),
    [
        (0, 2, 0, "None of the 2 wines is clear of rosé"),
        (2, 2, 0, "All 2 wines are clear of rosé"),
        (0, 1, 0, "The wine is not clear of rosé"),
        (1, 1, 3, "The one pale wine is clear of rosé"),
        (0, 2, 1, "None of the 2 pale or pink wines is clear of rosé"),
        (2, 3, 0, "2 of 3 wines are clear of rosé"),
    ],
)
def test_the_headline_says_none_and_all_in_words(clear, pale, reds, expected):
    counts = {VerdictLabel.WHITE: clear, VerdictLabel.ROSE: pale - clear, VerdictLabel.RED: reds}
    assert batch_headline(clear, counts, control_failed=False) == expected


def test_a_row_is_drawn_under_its_own_label(client):
    wines = read_into_wines(client, "spectra", [WINES])
    rows = sent_to(client, "spectra", "judge", wines).json["wines"]
    assert [row["code"] for row in rows] == ["either_pale", "near_rose", "deep_pink"]


def test_each_label_has_its_own_name_and_look_in_each_figure(client):
    drawn = set(VerdictLabel) - NO_WINES - {VerdictLabel.NO_COLOUR}
    plane = plane_figure(registry.active(BLANC_DE_NOIR).model)
    for figure, look in ((plane, "marker"), (spectra_figure(), "line")):
        looks = {each["name"]: str(each[look]) for each in figure["data"] if "name" in each}
        assert set(looks) == {each.label for each in drawn}
        assert len(set(looks.values())) == len(drawn)
    assert len({charts.COLOURS[each] for each in VerdictLabel}) == len(VerdictLabel)


def test_a_reports_key_names_what_its_charts_draw(client):
    files = [WINES, *map(Upload.from_path, DAY.glob("*Dornfelder*"))]
    key = "White wine Blanc de noir Rosé Borderline to rosé White or blanc de noir Red The"
    assert key in text(post(client, files, report="pdf").data)


@pytest.mark.parametrize(("days", "is_warned"), [(0, False), (30, True)])
def test_a_report_warns_of_a_date_that_is_still_to_come(client, days, is_warned):
    sheet = table(f"Tank,{date.today() + timedelta(days)},98.2,0.1,4.6", header="name,date,L,a,b")
    assert ("Check the dates" in text(post(client, [sheet], report="pdf").data)) is is_warned
