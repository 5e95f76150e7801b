"""Every translation is whole, current, and fits its parameters."""

import json
import string
from datetime import date

import pytest
from babel.messages import Catalog

from data.errors import InputError
from data.measurements import Measurement
from data.messages import Message, say
from data.messages.catalogue import read_translation
from data.messages.language import ENGLISH, LANGUAGES, speaking
from data.messages.numbers import format_number
from data.messages.update import updated
from data.tanks import VOLUME
from models.colour.blend.order import MARGIN

TRANSLATED = [each for each in LANGUAGES if each != ENGLISH]


def shape(text):
    """Its parameters with their formats, and how many links and commands it has."""
    parts = list(string.Formatter().parse(text))
    return {(name, spec) for _, name, spec, _ in parts if name}, text.count("["), text.count("`")


def faults(translation):
    now = updated(translation)
    found = [(each.context, "gone") for each in translation if not now.get(each.id, each.context)]
    for entry in now:
        english, texts = (
            [each] if isinstance(each, str | None) else each for each in (entry.id, entry.string)
        )
        if not entry.context:
            continue
        if not all(texts):
            found.append((entry.context, "missing"))
        elif entry.fuzzy:
            found.append((entry.context, "stale"))
        elif shape(english[-1]) != shape(texts[-1]):
            found.append((entry.context, "other parameters"))
    return [each for each in found if each[0]]


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_is_whole_and_current(code):
    assert faults(read_translation(code)) == [], f"run: python -m data.messages.update {code}"


def test_each_kind_of_fault_in_a_translation_is_found():
    broken = Catalog("de")
    broken.add("Row {number}", "Zeile {nummer}", context="name.row")
    broken.add("Specimen {number}", "Probe {number}", context="name.sample")
    assert {
        ("name.row", "other parameters"),
        ("name.sample", "stale"),
        ("name.sample", "gone"),
        ("name.wine", "missing"),
    } < set(faults(broken))


def test_german_has_decimal_commas_and_its_own_dates():
    with speaking("de"):
        assert format_number(-1234.5, 2) == "−1\u202f234,50"
        assert say("blend.largest", litres=12500) == "12\u202f500 L sind klar kein Rosé"
        assert say("lots.days_since", day=date(2026, 11, 3)) == "Tage seit dem 03.11.2026"
        assert say("spectra.path", mm=0.5) == "0,5 mm"


def test_a_name_from_a_users_table_stays_as_it_is():
    with speaking("de"):
        assert MARGIN.name == "Sicherheitsabstand"
        assert Measurement("column_3", "Margin").name == "Margin"
        assert Measurement("iron", "Iron {total}", "mg/L").title == "Iron {total} (mg/L)"


def test_a_stored_message_is_worded_when_it_is_read():
    with speaking("de"):
        stored = json.dumps(Message("lots.days_since", day=date(2026, 11, 3)).stored())
    assert str(Message.restored(json.loads(stored))) == "Days since 2026-11-03"


def test_in_german_a_typed_comma_is_decimal_and_a_point_is_doubted_except_in_litres():
    with speaking("de"):
        assert VOLUME.parse("1,120 hL") == 112
        assert VOLUME.parse("2.375") == 2375
        with pytest.raises(InputError, match=r"2,5 oder 2500 bedeuten\. .* 2500 oder 2,5\."):
            VOLUME.parse("2.500 hL")
