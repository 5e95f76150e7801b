import hashlib
import re

import pytest

from data.chemistry import CHEMISTRY, KEYS, QUALITY
from data.dataset import SETS_FOLDER
from data.quality_tables import TypeChoice, read_wines
from data.wine_quality import WineType, load_wine_quality

WINE = dict(zip(KEYS, (8.1, 0.58, 0.21, 2.3, 0.074, 14, 52, 0.9964, 3.33, 0.61, 11.2), strict=True))


@pytest.mark.parametrize(
    ("wine", "count", "digest"),
    [("red", 1599, "4a402cf041b025d4"), ("white", 4898, "76c3f809815c17c0")],
)
def test_the_data_is_ucis_and_every_wine_in_it_is_possible(wine, count, digest):
    content = (SETS_FOLDER / f"winequality-{wine}.csv").read_bytes()
    assert hashlib.sha256(content).hexdigest().startswith(digest)
    wines = load_wine_quality(WineType(wine))
    assert wines.values.shape == (count, len(CHEMISTRY))
    samples = [dict(zip(KEYS, values, strict=True)) for values in wines.values.tolist()]
    assert read_wines(samples, TypeChoice()).values.tolist() == wines.values.tolist()


@pytest.mark.parametrize(
    ("key", "entry", "message"),
    [
        ("pH", "33", r"decimal mark is probably missing: did you mean 3\.3\?"),
        ("pH", 333, r"did you mean 3\.33\?"),
        ("density", "997", r"kg/m³ or g/L: did you mean 0\.997 g/cm³"),
        ("chlorides", 74, r"mg/L: did you mean 0\.074 g/L"),
        ("volatile_acidity", 580, r"mg/L: did you mean 0\.58 g/L"),
        ("alcohol", 0.125, r"fraction: did you mean 12\.5 % vol"),
        ("alcohol", "-3", r"cannot be below 4 % vol\. Check the value −3\.$"),
        ("sulphates", "lots", "not a number"),
        ("free_sulfur_dioxide", 60, "probably swapped"),
    ],
)
def test_impossible_input_is_named_with_its_likely_cause(key, entry, message):
    (problem,) = read_wines([WINE | {key: entry}], TypeChoice()).problems
    assert re.search(message, str(problem))


@pytest.mark.parametrize("key", ["fixed_acidity", "volatile_acidity", "alcohol"])
def test_a_wine_to_train_on_must_be_whole(key):
    samples = [WINE | {"quality": 5}, WINE | {"quality": 6, key: None}]
    table = read_wines(samples, TypeChoice(), QUALITY)
    assert (len(table), "is missing" in str(table.problems[0])) == (1, True)
    assert len(read_wines(samples, TypeChoice())) == 2
