import dataclasses
import io
import zipfile

import numpy as np
import pytest

from data import reference_wines
from models.bundle import (
    FORMAT,
    PRETRAINED_FOLDER,
    BundleError,
    load_pretrained,
    pack,
    pretrained_path,
    unpack,
)
from models.colour import BLANC_DE_NOIR
from models.colour.model import ColourModel
from service import registry

SHIPPED = load_pretrained(BLANC_DE_NOIR)


def refusal(content):
    with pytest.raises(BundleError) as refused:
        unpack(BLANC_DE_NOIR, content, "test")
    return str(refused.value)


@pytest.mark.parametrize("name", registry.families())
def test_every_shipped_bundle_opens_and_is_of_todays_public_data(name):
    family = registry.families()[name]
    wines = registry.builtin_wines(family)
    digest = reference_wines.DIGEST if wines is None else wines.digest
    assert load_pretrained(family).manifest.data_digest == digest


def test_shipped_bundles_fit_in_12_mb():
    assert sum(path.stat().st_size for path in PRETRAINED_FOLDER.iterdir()) <= 12e6


def test_damaged_bundle_is_refused():
    whole = pack(SHIPPED.manifest, SHIPPED.model)
    for content in (b"", whole[:-200], whole[:5000] + bytes(50) + whole[5050:]):
        assert "damaged" in refusal(content)


def test_newer_format_and_other_family_are_refused_by_name():
    for change, message in [
        ({"format": FORMAT + 1}, "Upgrade"),
        ({"family": "cultivar"}, "cultivar"),
    ]:
        assert message in refusal(
            pack(dataclasses.replace(SHIPPED.manifest, **change), SHIPPED.model)
        )


def test_model_that_fails_its_probes_is_refused():
    svm = dataclasses.replace(SHIPPED.model.svm, intercept=5.0)
    assert "answers" in refusal(pack(SHIPPED.manifest, dataclasses.replace(SHIPPED.model, svm=svm)))


def test_pickled_array_is_not_opened():
    pickled, forged = io.BytesIO(), io.BytesIO()
    np.save(pickled, SHIPPED.model.percentiles.astype(object), allow_pickle=True)
    with (
        zipfile.ZipFile(pretrained_path(BLANC_DE_NOIR)) as shipped,
        zipfile.ZipFile(forged, "w") as copy,
    ):
        for name in shipped.namelist():
            copy.writestr(name, pickled.getvalue() if "percentiles" in name else shipped.read(name))
    assert "allow_pickle=False" in refusal(forged.getvalue())


def test_a_fault_in_our_code_is_not_called_damage(monkeypatch):
    monkeypatch.setattr(ColourModel, "probe", lambda *_: 1 / 0)
    message = refusal(pretrained_path(BLANC_DE_NOIR).read_bytes())
    assert "ZeroDivisionError" in message
    assert "damaged" not in message
