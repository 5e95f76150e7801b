from collections import Counter

import numpy as np
import pytest

from data.combining import among, identities, join, subset
from data.errors import InputError
from data.spectra.simulated import simulated_wines
from models import training
from models.colour import BLANC_DE_NOIR
from models.cultivar import CULTIVAR
from models.quality import QUALITY_RED
from models.studies.ensemble import ENSEMBLES
from service import registry
from service.registry import versions
from service.retraining.actions import import_bundle
from service.retraining.comparison import Comparison
from service.retraining.training_set import assemble, for_study
from service.store import uploads
from tests import cellar

pytestmark = pytest.mark.usefixtures("home")


def chosen(wines, family=BLANC_DE_NOIR, with_builtin=False, hold_back=20):
    return assemble(family, [("cellar.csv", wines)], with_builtin, hold_back)


def compare(version):
    return Comparison.of(versions.bundle(BLANC_DE_NOIR, version), registry.active(BLANC_DE_NOIR))


@pytest.mark.parametrize(("each", "left"), [(20, 16), (11, 10), (10, 10)])
def test_a_fifth_of_each_class_is_held_back_as_far_as_it_can_be_spared(each, left):
    assert set(Counter(chosen(cellar.colours(each)).wines.labels).values()) == {left}


def test_the_least_number_of_wines_is_never_held_back():
    assert 100 <= len(chosen(cellar.scored(110), QUALITY_RED).wines) < 110


def test_copies_of_a_wine_stay_on_one_side():
    once = cellar.colours(20)
    twice = type(once)(once.measurements, np.tile(once.values, (2, 1)), np.tile(once.labels, 2))
    left = chosen(twice).wines
    assert (len(left), set(Counter(identities(left)).values())) == (96, {2})


def test_adding_keeps_every_built_in_wine_and_holds_back_only_the_labs():
    builtin, own = registry.builtin_wines(QUALITY_RED), cellar.scored(50)
    wines = chosen(own, QUALITY_RED, with_builtin=True).wines
    assert among(wines, set(identities(builtin))).sum() == 1599
    assert 40 <= len(wines) - 1599 < 50
    assert assemble(QUALITY_RED, [], True, 20).wines.digest == builtin.digest


def test_nothing_is_held_back_that_the_active_model_cannot_answer_for():
    assert len(chosen(cellar.grapes(), CULTIVAR).wines) == 20


def test_joining_counts_a_wine_once_and_keeps_the_spectra_there_are():
    measured, typed = simulated_wines((2, 2, 2)), cellar.colours(2)
    wines = join([measured, typed, measured])
    assert (len(wines), len(wines.names)) == (12, 12)
    assert np.array_equal(wines.spectra[:6], measured.spectra)
    assert np.isnan(wines.spectra[6:]).all()


def test_the_comparison_uses_just_the_wines_that_neither_was_fitted_on():
    first = cellar.add_version(0)
    assert (compare(first).size, compare(first).candidate) == (0, {})
    for seed in (0, 1, 2):
        uploads.add(BLANC_DE_NOIR, "t", cellar.colours(seed=seed), with_builtin=False, who="Tester")
    assert compare(first).size == 90
    versions.activate(BLANC_DE_NOIR, first, "Tester")
    second = cellar.add_version(1)
    result, unseen = compare(second), cellar.colours(seed=2)
    assert result.size == 45
    assert result.active == registry.active(BLANC_DE_NOIR).model.assess(unseen)
    assert result.candidate == versions.bundle(BLANC_DE_NOIR, second).model.assess(unseen)
    # All of this table is in the active model, so holding any back would serve nothing.
    assert len(chosen(cellar.colours(seed=0)).wines) == 45


def test_an_imported_version_is_not_compared_on_wines_it_may_have_seen():
    uploads.add(BLANC_DE_NOIR, "t", cellar.colours(), with_builtin=False, who="Tester")
    result = compare(import_bundle(BLANC_DE_NOIR, "x.bundle", cellar.colour_bundle(), "Tester"))
    assert (result.size, "imported" in str(result.why_none)) == (0, True)


def test_a_study_runs_on_the_wines_of_the_active_version():
    study, wines = ENSEMBLES["red"], subset(cellar.scored(), np.arange(130) < 110)
    assert for_study(study).wines.digest == registry.builtin_wines(QUALITY_RED).digest
    content = training.train(QUALITY_RED, wines, QUALITY_RED.settings_type(repeats=1, trees=5))
    version = import_bundle(QUALITY_RED, "x.bundle", content, "Tester")
    versions.activate(QUALITY_RED, version, "Tester")
    with pytest.raises(InputError, match="imported without its wines"):
        for_study(study)
    versions.add(versions.new_row(QUALITY_RED, content, wines, cellar.TANKS, "Tester"))
    assert for_study(study).wines.digest == registry.active(QUALITY_RED).manifest.data_digest


def test_a_study_of_the_papers_keeps_to_their_wines(setting, reference_file, reference_wines):
    setting(VINOSCOPE_REFERENCE_WINES=reference_file)
    versions.activate(BLANC_DE_NOIR, cellar.add_version(), "Tester")
    assert for_study(registry.families()["papers"]).wines.digest == reference_wines.digest
    assert for_study(registry.families()["colour-study"]).wines.digest == cellar.colours().digest
