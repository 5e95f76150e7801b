"""Types of wine as people write them."""

import pytest

from data.wine_types import NO_MODEL, RED, UNKNOWN, WHITE, mentioned, named_in, stated

SPELLINGS = {
    RED: "red|R|Reds|Rot|ROTWEIN|Rotweine|vin rouge|Vino tinto|tintos|rosso|Vini rossi|rosso secco",
    WHITE: "White wine|w|W.|Weiß|WEISS|Weißwein|Weisswein trocken|blanc|vino blanco|bianchi|branco",
    NO_MODEL: "rosé|Rose|rose\u0301|Roséwein|rosado|rosato|Weißherbst|Sekt|orange wine|Schaumwein",
    UNKNOWN: "Riesling|1|barrel|Rotation|Rosenberg",
    0: "| |n/a|-",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [(text, said) for said, texts in SPELLINGS.items() for text in texts.split("|")],
)
def test_a_cell_states_its_type(text, expected):
    assert stated(text) == expected


@pytest.mark.parametrize("text", ["Blanc de Noirs", "White Zinfandel", "sparkling red"])
def test_a_colour_does_not_hide_a_type_without_a_model(text):
    assert stated(text) & NO_MODEL


def test_a_title_may_hold_other_words_and_a_name_may_not():
    assert [mentioned(each) for each in ("Whites_2024", "Sheet1", "Filtered")] == [WHITE, 0, 0]
    names = ["Vino tinto", "Red Barn", "Cheval Blanc", "Weißwein", "Rosé", "R"]
    assert named_in(names).tolist() == [RED, 0, 0, WHITE, NO_MODEL, RED]
