import pytest

from models.blanc_de_noir import BLANC_DE_NOIR
from models.bundle import load_pretrained


@pytest.fixture(scope="session")
def bundle():
    return load_pretrained(BLANC_DE_NOIR)


@pytest.fixture(scope="session")
def model(bundle):
    return bundle.model
