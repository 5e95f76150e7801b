import pytest

from data.wine_quality import WineType, load_wine_quality
from models.bundle import load_pretrained
from models.quality import QUALITY_FAMILIES


@pytest.fixture(scope="session")
def red():
    return load_wine_quality(WineType.RED)


@pytest.fixture(scope="session")
def bundles():
    return {wine: load_pretrained(family) for wine, family in QUALITY_FAMILIES.items()}


@pytest.fixture(scope="session")
def model(bundles):
    return bundles[WineType.RED].model
