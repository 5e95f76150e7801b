import dataclasses

import numpy as np
import pytest

from data.combining import subset
from data.cultivar_wines import cultivar_wines
from data.errors import InputError
from data.spectra.examples import export
from data.spectra.simulated import simulated_wines
from data.uploads import Upload
from models.colour import BLANC_DE_NOIR
from models.cultivar import CULTIVAR
from models.family import no_progress
from models.quality import QUALITY_RED
from service import registry
from service.retraining.intake import intake, template
from service.retraining.options import parse_settings, setting_fields
from service.retraining.preview import Preview
from tests import cellar


def preview(family, wines, more=""):
    return Preview.of(family, [cellar.as_file(wines, family.label, more=more)])


@pytest.mark.parametrize(
    ("name", "make"), [("quality-red", cellar.scored), ("blanc-de-noir", cellar.colours)]
)
def test_a_table_that_cannot_train_is_refused_at_the_preview(name, make):
    family, wines = registry.families()[name], make()
    wines.values[:, 2] = 0.3
    preview = Preview.of(family, [cellar.as_file(wines, family.label)])
    with pytest.raises(InputError, match=r"is 0\.3 in every wine"):
        preview.require_usable(with_builtin=False)


def test_a_preview_counts_rows_classes_and_duplicates_and_stores_nothing(home):
    more = "A,98,0,5,Rosé\nB,98,0,5,rose\nC,981,0,5,white\nD,98,1,5,orange\n"
    seen = preview(BLANC_DE_NOIR, cellar.colours(10), more)
    assert (len(seen.wines), seen.repeats) == (32, 1)
    assert seen.class_counts == {"white wine": (10, 0), "blanc de noir": (10, 0), "rosé": (12, 0)}
    assert ["105" in str(seen.refused[0].message), "orange" in str(seen.refused[1].message)] == [
        True,
        True,
    ]
    seen.require_usable(with_builtin=False)
    with pytest.raises(InputError, match="reference table"):
        seen.require_usable(with_builtin=True)
    assert not home.exists()


def test_spectra_take_their_style_from_their_names():
    wines = simulated_wines((2, 2, 2))
    names = [f"{style} {'ABCDEF'[row]} 10mm" for row, style in enumerate(wines.labels)]
    files = [export(name, each, 10, 0) for name, each in zip(names, wines.spectra, strict=True)]
    seen = Preview.of(BLANC_DE_NOIR, files)
    assert sorted(seen.wines.labels) == sorted(wines.labels)
    assert np.allclose(np.sort(seen.wines.values, 0), np.sort(wines.values, 0), atol=0.02)
    assert seen.name.endswith("and 5 more")


def test_cultivars_join_the_built_in_ones_whatever_their_case():
    barolo = subset(cultivar_wines(), np.arange(178) < 3)
    seen = preview(CULTIVAR, dataclasses.replace(barolo, labels=np.array(["BAROLO"] * 3)))
    assert (seen.class_counts["Barolo"], seen.already_built_in) == ((3, 59), 3)
    with pytest.raises(InputError, match="such as Alcohol"):
        preview(CULTIVAR, cellar.grapes()).require_usable(with_builtin=True)


def test_impossible_wines_and_those_of_the_other_colour_are_refused():
    wine = "7,0.3,0.3,2,0.05,{},40,0.995,3.3,0.5,11,6,{}\n"
    header = template(QUALITY_RED).replace("name,", "").strip() + ",type\n"
    rows = wine.format(10, "Red") + wine.format(90, "red") + wine.format(10, "White")
    seen = Preview.of(QUALITY_RED, [Upload("reds.csv", (header + rows).encode())])
    assert len(seen.wines) == 1
    assert [each.place for each in seen.refused] == ["reds.csv, row 3", "reds.csv, row 4"]


@pytest.mark.parametrize(
    ("family", "wines", "message"),
    [
        (BLANC_DE_NOIR, cellar.colours(9), "at least 10 wines a class: white.* has 9 .add 1"),
        (CULTIVAR, cellar.grapes(each=4), "at least 5 wines a class: Riesling has 4 .add 1"),
        (CULTIVAR, cellar.grapes(["Riesling"]), "2 to 20 classes, not 1"),
        (CULTIVAR, cellar.grapes([f"Clone {n}" for n in range(21)]), "2 to 20 classes, not 21"),
        (QUALITY_RED, cellar.scored(99), "at least 100 different wines, and there are 99. Add 1"),
    ],
)
def test_the_preview_refuses_what_training_would(family, wines, message):
    with pytest.raises(InputError, match=message):
        preview(family, wines).require_usable(with_builtin=False)
    with pytest.raises(InputError):
        family.fit(wines, family.settings_type(), no_progress)


def test_cultivar_takes_up_to_50_measurements():
    preview(CULTIVAR, cellar.grapes(columns=50)).require_usable(with_builtin=False)
    with pytest.raises(InputError, match="51 columns"):
        preview(CULTIVAR, cellar.grapes(columns=51))


@pytest.mark.parametrize(
    ("family", "wines"),
    [
        (BLANC_DE_NOIR, cellar.colours()),
        (CULTIVAR, cultivar_wines()),
        (QUALITY_RED, cellar.scored()),
    ],
)
def test_a_filled_in_template_is_read_as_written(family, wines):
    rows = cellar.as_file(wines, family.label).content.partition(b"\n")[2]
    read, refused = intake(family).read(family, [Upload("t.csv", template(family).encode() + rows)])
    assert (read.digest, refused) == (wines.digest, [])


@pytest.mark.parametrize("family", registry.families().values(), ids=registry.families())
def test_an_untouched_form_gives_the_papers_settings(family):
    typed = {field.key: default for field, default in setting_fields(family).items()}
    assert parse_settings(family, typed) == family.settings_type()


def test_a_bad_setting_is_named():
    assert parse_settings(BLANC_DE_NOIR, {"gamma": "0,5"}).gamma == 0.5
    for typed, message in [
        ({"C": "5000"}, "SVM penalty C should be less than or equal to 1000"),
        ({"seed": "1.5"}, "should be a whole number"),
        ({"C": "much"}, "not a number"),
        ({"c": "1"}, "no setting “c”"),
    ]:
        with pytest.raises(InputError, match=message):
            parse_settings(BLANC_DE_NOIR, typed)
