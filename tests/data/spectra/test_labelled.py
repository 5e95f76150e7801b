import numpy as np
import pytest

from data.spectra.examples import export, zipped
from data.spectra.labelled import read_labelled_wines
from data.spectra.simulated import simulated_wines
from data.styles import named_style
from data.uploads import Upload

WINES = simulated_wines((1, 1, 1))


def test_spectra_take_their_style_from_folders_and_keep_their_10_mm_spectrum():
    white, blanc, rose = WINES.spectra
    files = [export("white/a", white, 10, 0), export("Blanc de Noirs/b_rep1", blanc, 10, 1)]
    files += [export("Blanc de Noirs/b_rep2", blanc, 10, 2), export("rosé/c_1mm", rose, 1, 0)]
    files += [export("rosé/thin", rose, 1, 0), export("other/d", white, 10, 0)]
    wines, problems = read_labelled_wines([Upload("wines.zip", zipped(files))])
    assert wines.labels.tolist() == ["white", "blanc_de_noir", "rose"]
    np.testing.assert_allclose(wines.spectra, WINES.spectra, atol=1e-3)
    np.testing.assert_allclose(wines.values, WINES.values, atol=0.01)
    assert [
        "too pale" in str(problems[0].message),
        "style is missing" in str(problems[1].message),
    ] == [
        1,
        1,
    ]


def test_table_needs_its_style_column_and_gives_no_spectra():
    text = "name,L,a,b,style\nA,98,0,4,BdN\nRosé lot,92,5,9,\n"
    wines, (problem,) = read_labelled_wines([Upload("t.csv", text.encode())])
    assert (wines.names, wines.spectra, problem.source) == (("A",), None, "t.csv, row 3")


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("blanc_de_noir_4", "blanc_de_noir"),
        ("ROSE/4", "rose"),
        ("Rosenberg", None),
        ("white rose", None),
    ],
)
def test_name_gives_a_style_only_if_it_mentions_exactly_one(name, style):
    assert named_style(name) == style
