"""An export holds what was measured, so that it can be dropped in again."""

from pathlib import Path

import numpy as np
import pytest

from data.messages.language import LANGUAGES, speaking
from data.quality_tables import TypeChoice
from data.uploads import Upload
from models.cultivar import CULTIVAR
from service import registry
from service.tools.identify import identify, read_assays
from service.tools.score import read_analyses, score

pytestmark = [
    pytest.mark.parametrize("code", LANGUAGES),
    pytest.mark.parametrize("form", ["csv", "xlsx"]),
]

ANALYSES = """Probe;Weinart;Alkohol g/L;Restzucker g/L;Gesamtsäure g/L;flüchtige Säure g/L;pH-Wert
Süd;weiß;98,5;5,2;6,8;0,32;3,25
Nord;rot;101,2;2,0;5,4;;3,51
"""
ASSAYS = Path(__file__).parents[3] / "docs/examples/assays.csv"


def exported(result, form):
    return Upload(f"export.{form}", b"".join(result.export(form)))


def test_scores_come_out_the_same(home, code, form):
    with speaking(code):
        first = score(read_analyses([Upload("lab.csv", ANALYSES.encode())], TypeChoice()))
        again = score(read_analyses([exported(first, form)], TypeChoice()))
    assert (list(again.read.names), again.problems) == (["Süd", "Nord"], ())
    assert list(again.wines.types) == list(first.wines.types)
    assert again.wines.scores.score == pytest.approx(first.wines.scores.score, abs=0.01)
    assert list(again.wines.warnings.astype(bool)) == list(first.wines.warnings.astype(bool))


def test_assays_come_out_the_same(home, code, form):
    bundle = registry.active(CULTIVAR)
    assays = bundle.model.measurements
    with speaking(code):
        read = read_assays([Upload("assays.csv", ASSAYS.read_bytes())], assays)
        first = identify(bundle, read, np.ones(len(assays)))
        again = read_assays([exported(first, form)], assays)
    assert (list(again.names), again.problems) == (list(read.names), ())
    np.testing.assert_allclose(again.values, read.values)
