import json
import pickle

import numpy as np
import pytest

from data.errors import InputError
from data.messages import Message, message


@pytest.fixture
def worded(monkeypatch):
    def word(text, **parameters):
        monkeypatch.setattr(message, "template", lambda *_: text)
        return str(Message("any", **parameters))

    return word


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("{x:.2f}", -0.004, "0.00"),
        ("{x:+.1f}", np.float32(-1.25), "−1.2"),
        ("{x:.0%}", 0.9, "90\u00a0%"),
        ("{x:probability}", 0.9999, ">\u00a099\u00a0%"),
        ("{x:,}", np.int64(100_000), "100,000"),
        ("{x:g}", [1.5, -2], "1.5, −2"),
        ("{x!c}.", "pH", "PH."),
        ("“{x}”", "{x} and -1", "“{x} and -1”"),
    ],
)
def test_parameters_are_written_for_people_and_text_stays_text(worded, text, value, expected):
    assert worded(text, x=value) == expected


def test_a_message_survives_the_store_and_another_process():
    nested = Message("text", text=[Message("text", text="Tank 4"), np.int64(7)])
    assert Message.restored(json.loads(json.dumps(nested.stored()))) == nested
    error = pickle.loads(pickle.dumps(InputError(nested)))
    assert (error.message, str(error)) == (nested, "Tank 4, 7")
