"""Colour bundles of every format open. No fixture ever changes."""

import dataclasses
import json
from pathlib import Path

import numpy as np
import pytest

from components.colour.method import method
from models.bundle import BundleError, pack, unpack
from models.colour import BLANC_DE_NOIR, ColourSettings
from models.colour.fit import fit_model
from models.colour.format_1 import Format1Model

FIXTURES = Path(__file__).parents[2] / "fixtures"


def opened(folder):
    return unpack(BLANC_DE_NOIR, (FIXTURES / folder / "blanc-de-noir.bundle").read_bytes(), "lab")


def in_format_1(model):
    return Format1Model(model.styles, model.range, model.svm, model.percentiles, model.counts)


def test_format_1_still_knows_its_styles_and_claims_no_accuracy_of_the_old_rule():
    bundle = opened("format-1")
    typical = bundle.model.check_all(bundle.model.percentiles[:, 2])
    assert [check.verdict for check in typical] == ["white", "blanc_de_noir", "rose"]
    assert (bundle.version, bundle.manifest.metrics) == ("lab", {"svm_wrong": 0.1})
    assert "Train it again" in str(method(bundle))


def test_format_1_is_checked_against_its_own_answers_before_it_is_migrated():
    bundle = opened("format-1")
    styles = dataclasses.replace(bundle.model.styles, priors=np.array([0.1, 0.1, 0.8]))
    edited = dataclasses.replace(in_format_1(bundle.model), styles=styles)
    with pytest.raises(BundleError, match="answers"):
        unpack(BLANC_DE_NOIR, pack(bundle.manifest, edited), "lab")


def test_a_migration_without_the_wines_comes_close_to_a_fit_on_them(reference_wines):
    fitted = fit_model(reference_wines, ColourSettings())
    migrated = in_format_1(fitted).migrated({"svm_wrong": 0}).model
    clear = migrated.clear_of_rose(reference_wines.values)
    assert not clear[reference_wines.labels == "rose"].any()
    assert np.mean(clear == fitted.clear_of_rose(reference_wines.values)) > 0.97


def test_format_2_gives_the_verdicts_that_it_gave():
    saved = json.loads((FIXTURES / "bundle-format-2/verdicts.json").read_text())
    bundle = opened("bundle-format-2")
    checks = bundle.model.check_all(np.array(list(saved.values())))
    assert bundle.manifest.format == 2
    assert [check.verdict for check in checks] == list(saved)
