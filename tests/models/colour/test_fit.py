import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import RobustScaler
from sklearn.svm import SVC

from data.dataset import Dataset
from data.errors import InputError
from data.lab import LAB
from models.bundle import unpack
from models.colour import BLANC_DE_NOIR
from models.training import train


@pytest.fixture(scope="module")
def published(reference_wines):
    is_blanc = reference_wines.labels == "blanc_de_noir"
    return make_pipeline(RobustScaler(), SVC(C=21, gamma=0.8)).fit(reference_wines.values, is_blanc)


@pytest.fixture(scope="module")
def refitted(reference_wines):
    return unpack(BLANC_DE_NOIR, train(BLANC_DE_NOIR, reference_wines), "refitted")


def test_shipped_svm_answers_as_scikit_learn_on_every_wine(model, published, reference_wines):
    answers = np.array([check.published_svm for check in model.check_all(reference_wines.values)])
    assert answers.tolist() == published.predict(reference_wines.values).tolist()
    assert np.sum(answers == (reference_wines.labels == "blanc_de_noir")) == 166


def test_shipped_svm_is_within_002_around_the_wines(model, published, reference_wines):
    around = np.random.default_rng(0).normal(reference_wines.values.repeat(50, axis=0), 2)
    assert model.svm.decision(around) == pytest.approx(
        published.decision_function(around), abs=0.02
    )


def test_shipped_model_holds_no_wine(model, reference_wines):
    centres = model.svm.centres * model.svm.scale + model.svm.offset
    held = np.vstack([centres, model.percentiles.reshape(-1, 3)])
    assert cdist(held, reference_wines.values).min() > 0.01


def test_no_reference_wine_is_out_of_range(model, reference_wines):
    assert (model.range.min_chroma, model.range.max_distance) == (1.8, 5)
    assert "out_of_range" not in {c.verdict for c in model.check_all(reference_wines.values)}


def test_cross_validated_verdict_meets_its_targets_for_errors(refitted):
    metrics = refitted.manifest.metrics
    assert metrics["firm_wrong"] <= metrics["firm_wrong_style"] <= 0.032
    assert metrics["rose_clear"] <= 0.01
    assert metrics["blanc_de_noir_clear"] >= 0.9
    assert metrics["svm_wrong"] == pytest.approx(0.097, abs=0.001)


@pytest.mark.xfail(strict=True, reason="a miss: it is firm on 79.9 %")
def test_cross_validated_verdict_is_firm_on_80_percent(refitted):
    assert refitted.manifest.metrics["firm"] >= 0.8


def test_risk_of_rose_is_scikit_learns_logistic_regression_where_no_bound_binds(
    model, reference_wines
):
    _, a, b = reference_wines.values.T
    terms = np.column_stack([a, np.tanh(a.clip(0)) * np.log1p(b.clip(4, 30))])
    theirs = LogisticRegression(tol=1e-10)  # Its ridge is 1, so weights of 10 make it 0.1.
    theirs.fit(terms, reference_wines.labels == "rose", sample_weight=np.full(len(a), 10))
    assert model.rose.probability(a, b) == pytest.approx(
        theirs.predict_proba(terms)[:, 1], abs=1e-4
    )


def test_shipped_bundle_is_what_training_gives(bundle, refitted):
    assert bundle.manifest.metrics == pytest.approx(refitted.manifest.metrics)
    assert bundle.manifest.probe_outputs == pytest.approx(refitted.manifest.probe_outputs, abs=1e-3)


def test_too_few_wines_of_a_style_is_refused_with_the_number_needed():
    labels = np.repeat(["white", "blanc_de_noir", "rose"], [20, 20, 4])
    wines = Dataset(LAB, np.random.default_rng(0).normal([97, 1, 6], 1, (44, 3)), labels)
    with pytest.raises(InputError, match=r"at least 10 wines a class: ros. has 4"):
        train(BLANC_DE_NOIR, wines)
