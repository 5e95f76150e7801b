import pytest

from data.cultivar_wines import cultivar_wines
from models.bundle import load_pretrained
from models.cultivar import CULTIVAR
from models.cultivar.fit_logistic import paper_split
from models.cultivar.split import Wines


@pytest.fixture(scope="package")
def wines():
    return Wines.of(cultivar_wines())


@pytest.fixture(scope="package")
def split(wines):
    return paper_split(wines)


@pytest.fixture(scope="package")
def shipped():
    return load_pretrained(CULTIVAR)
