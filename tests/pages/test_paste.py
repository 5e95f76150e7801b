"""Pasted values go where their labels say, or the form says why not."""

import random

import pytest
from playwright.sync_api import expect

from data.chemistry import CHEMISTRY
from data.cultivar_wines import ASSAYS

BEFORE = ["90", "1", "2"]
WINE = ["97.7", "0.4", "4.4"]
COMMAS = ["97,7", "0,4", "4,4"]


def paste(field, text):
    field.wait_for()  # It shows once its script is listening.
    field.evaluate(
        """(field, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            const options = {clipboardData, bubbles: true, cancelable: true};
            field.dispatchEvent(new ClipboardEvent("paste", options));
        }""",
        text,
    )


def expect_values(fields, values, text):
    for index, value in enumerate(values):
        expect(fields.nth(index), repr(text)).to_have_value(value, timeout=5000)


COLOURS = [
    ("L* 97,7 b* 4,4 a* 0,4", COMMAS, ""),
    ("a=0.4; L=97.7; b=4.4", WINE, ""),
    ("L*=97,7, a*=0,4, b*=4,4", COMMAS, ""),
    ("b4.4 L97.7 a0.4", WINE, ""),
    ("b*: 4.4\r\nL*: 97.7\r\na*: 0.4\r\n", WINE, ""),
    ("b*\t4.4\nL*\t97.7\na*\t0.4", WINE, ""),
    ("b* 4.4 / L* 97.7 / a* 0.4", WINE, ""),
    ("h 84.8° L* 97.7 C*ab 4.42 b* 4.4 a* 0.4", WINE, "Left out of the paste: h, C*ab."),
    ("Tank 7: L* 97.7 a* 0.4 b* 4.4 Δa* 3", WINE, "Left out of the paste: Tank, Δa*."),
    ("Name\tL*\tC*\tb*\ta*\nTank 7\t97,7\t4,42\t4,4\t0,4\n", COMMAS, "Name, C*"),
    ("\tb*\tL*\ta*\n7\t4.4\t97.7\t0.4", WINE, ""),
    ('b,L,a\n"4,4","97,7","0,4"', COMMAS, ""),
    ("L* b* a*\n97.7 4.4 0.4", WINE, ""),
    ("L*b*a*: 97.7 4.4 0.4", WINE, ""),
    ("CIELAB (97.7, 0.4, 4.4)", WINE, ""),
    ("L*a*b* = 97.7/0.4/4.4", WINE, ""),
    ("98,9 / −0,9 / 5,5", ["98,9", "−0,9", "5,5"], ""),
    ("97.7\t0.4\t4.4\n", WINE, ""),
    ("Tank 12\t97,7\t0,4\t4,4", COMMAS, "Left out of the paste: Tank 12."),
    ("L*a*b* (D65/10°) 97.2 0.3 4.9", BEFORE, "do not match"),
    ("97.7\n0.4\n4.4", WINE, ""),
    ("97.7,0.4,4.4", WINE, ""),
    ("b* −4.4", ["90", "1", "−4.4"], "so unchanged: L*, a*."),
    ("98,2 0", BEFORE, "3 values were expected"),
    ("97.7\t\t4.4\t4.42", BEFORE, "3 values were expected"),
    ("97.7 0.4 4.4 4.42 84.8", BEFORE, "3 values were expected"),
    ("97.7 L* 0.4 a* 4.4 b*", BEFORE, "97.7 has no label"),
    ("L 97 a 1 b 4 L 96 a 2 b 5", BEFORE, "L* is given twice"),
    ("L\ta\tb\n97\t1\t4\n96\t2\t5", BEFORE, "2 rows of values"),
    ("X 91.2 Y 94.1 Z 95.0", BEFORE, "no label names one of these fields"),
]


def test_a_colour_is_placed_by_its_labels_or_not_at_all(visit):
    page = visit("/check")
    fields, said = page.locator(".field-group input"), page.locator(".paste-message").first
    for text, values, words in COLOURS:
        paste(fields.first, " ".join(BEFORE))
        paste(fields.nth(1), text)
        assert words in said.text_content(), text
        assert bool(said.text_content()) == bool(words), text
        expect_values(fields, values, text)


@pytest.mark.parametrize(("path", "measurements"), [("/identify", ASSAYS), ("/score", CHEMISTRY)])
def test_any_names_in_any_order_and_layout_reach_their_fields(visit, path, measurements):
    fields, draw = visit(path).locator(".field-group").first.locator("input"), random.Random(0)
    for _ in range(25):
        mark = draw.choice(".,")
        values = [f"{draw.uniform(0, 99):.2f}".replace(".", mark) for _ in measurements]
        rows = [
            (draw.choice([each.title, *each.names]), value, each.unit)
            for each, value in zip(measurements, values, strict=True)
        ]
        draw.shuffle(rows)
        if draw.random() < 0.3:
            text = "\n".join(map(draw.choice("\t;").join, list(zip(*rows, strict=True))[:2]))
        else:
            pair = draw.choice(["{} {}", "{}={}", "{}: {} {}", "{}\t{}\t{}", "{} {} {}"])
            text = draw.choice([" ", "; ", ", ", "\n"]).join(pair.format(*row) for row in rows)
        paste(fields.first, text)
        expect_values(fields, values, text)


def test_a_value_in_another_unit_or_past_a_limit_of_detection_is_not_taken_as_it_stands(visit):
    form = visit("/identify").locator("#identify-form")
    paste(form.locator("input").first, "Alcohol 24 proof; Ash (mg/L) 24; Malic acid <0.1")
    expect(form).to_contain_text("Alcohol is given in “proof”, which cannot be converted")
    expect(form).to_contain_text("“<0.1” is not a number")
    expect(form.get_by_role("textbox", name="Ash g/L", exact=True)).to_have_value("24 mg/L")
