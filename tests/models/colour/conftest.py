import pytest

from models.bundle import load_pretrained
from models.colour import BLANC_DE_NOIR


@pytest.fixture(scope="session")
def bundle():
    return load_pretrained(BLANC_DE_NOIR)


@pytest.fixture(scope="session")
def model(bundle):
    return bundle.model
