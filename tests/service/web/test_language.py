"""Who is answered in which language, and that only the words differ."""

import io
import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from components.address import Query
from components.cultivar.forms import price_fields
from components.cultivar.words import CURRENCIES
from data.chemistry import KEYS
from data.messages import say
from data.messages.catalogue import code_of, read_catalogue
from data.messages.language import LANGUAGES, speaking
from data.spectra.examples import example_files
from models.quality.formula import as_text
from service import registry
from service.store.records import Dated

CASES = Path(__file__).parents[2] / "cases"
PINK = {"samples": [{"name": "Tank 4", "L": 96.5, "a": 2.4, "b": 6.1}, {"L": 400, "a": 0, "b": 0}]}
WORDS = {"label", "warnings", "message", "source"}


def language_of(page):
    return page.text.partition('<html lang="')[2][:2]


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("de-AT,en;q=0.8", "de"),
        ("fr,de;q=0.7,en;q=0.5", "de"),
        ("en-GB,de;q=0.9", "en"),
        ("", "en"),
    ],
)
def test_a_page_follows_the_browser(client, accepted, expected):
    assert language_of(client.get("/check", headers={"Accept-Language": accepted})) == expected


def test_a_page_that_is_asked_for_a_language_has_the_browser_remember_it(client):
    assert language_of(client.get("/check?lang=de")) == "de"
    assert language_of(client.get("/blend?lang=xx", headers={"Accept-Language": "en"})) == "de"
    assert language_of(client.get("/blend?lang=en", headers={"Accept-Language": "de"})) == "en"


def test_the_api_stays_english_unless_asked_and_keeps_its_keys_and_codes(client):
    client.get("/?lang=de")
    english = client.post("/api/v1/check", json=PINK, headers={"Accept-Language": "de"}).json
    german = client.post("/api/v1/check?lang=de", json=PINK).json

    def without_words(reply):
        rows = reply["samples"] + reply["errors"]
        return [{key: key in WORDS or value for key, value in row.items()} for row in rows]

    assert english["errors"][0]["message"].startswith("L* cannot be above 105.")
    assert german["errors"][0]["message"].startswith("L* kann nicht über 105 liegen.")
    assert without_words(german) == without_words(english)
    assert client.post("/api/v1/check?lang=xx", json=PINK).status_code == 400


def test_a_report_that_the_child_writes_is_in_the_language_asked_for(client):
    def report(query):
        table = io.BytesIO(b"Probe;L*;a*;b*;Datum\nTank 4;96,5;2,4;6,1;2026-11-03\n")
        reply = client.post(f"/api/v1/check?report=pdf{query}", data={"files": (table, "t.csv")})
        return " ".join(page.extract_text() for page in PdfReader(io.BytesIO(reply.data)).pages)

    german, english = report("&lang=de"), report("")
    assert all(text in german for text in ("Prüfbericht Weinfarbe", "96,50", "03.11.2026"))
    assert all(text in english for text in ("Wine colour report", "96.50", "2026-11-03"))


def test_a_command_takes_the_language_anywhere(command):
    after, before = (
        command("check", "--lab", 98, 0, 4, "--lang", "de"),
        command("--lang=de", "--help"),
    )
    assert "98,00" in after.stdout
    assert "keine amtliche Beurteilung" in after.stdout
    assert "Jeder Befehl nimmt --lang" in before.stdout
    assert "no official ruling" in command("check", "--lab", 98, 0, 4).stdout
    assert command("check", "--lang", "xx").returncode == 2


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_report_in_any_language_is_read_back_as_it_was(command, tmp_path, language, form):
    def judged(*arguments):
        keys = "name", "verdict", "simulated", "estimated", "dilution", "client", "sample_number"
        samples = json.loads(command("check", *arguments, "--json").stdout)["samples"]
        return [[each.get(key) for key in keys] + [round(each["a"], 2)] for each in samples]

    files = CASES / "lab-day/27-0006_ClientC_Rotwein_1zu10.csv", CASES / "sheets/mscv.csv"
    files += (Path(__file__).parents[3] / "docs/examples/spectra/simulated-tank4.csv",)
    reports = [tmp_path / f"{name}.{form}" for name in ("plain", "other")]
    for report, code in zip(reports, ("en", language), strict=True):
        command(
            "check", *files, "--pattern={id}_{client}_{name}", "--report", report, "--lang", code
        )
    assert judged(reports[1]) == judged(reports[0]) != []


def test_a_pdf_tells_screen_readers_its_language(client):
    reply = client.post("/api/v1/check?report=pdf&lang=de", json=PINK)
    assert PdfReader(io.BytesIO(reply.data)).root_object["/Lang"] == "de"


@pytest.mark.parametrize(("query", "stem"), [("", "wine-colour"), ("&lang=de", "weinfarbe")])
def test_a_download_is_named_in_its_language(client, query, stem):
    reply = client.post(f"/api/v1/check?report=csv{query}", json=PINK)
    assert reply.headers["Content-Disposition"].startswith(f"attachment; filename={stem}-2")


@pytest.mark.parametrize("language", LANGUAGES)
def test_names_and_symbols_fit_their_places(language):
    codes = [code for code in map(code_of, read_catalogue()) if code.startswith("download.")]
    with speaking(language):
        assert all(re.fullmatch("[a-z-]+", say(code, family="cultivar")) for code in codes)
        assert len(set(say("equation.symbols").split())) == len(KEYS) + 1
        assert say("format.currency") in CURRENCIES


def test_times_examples_and_equations_are_german_too():
    equation, _ = registry.pretrained(registry.families()["quality-red"]).model.equation(
        "published"
    )
    english = as_text(equation)
    assert Dated(1_793_714_700).when == "2026-11-03 14:05 UTC"
    with speaking("de"):
        assert Dated(1_793_714_700).when == "03.11.2026, 14:05 Uhr (UTC)"
        assert "Simulierter Presswein_rep1.csv" in [each.name for each in example_files()]
        german = as_text(equation)
    assert re.search(r"(?m)^Alkohol += Alkohol .*\n\nNote = ", german)
    assert re.findall(r"(\d+),(\d+)", german) == re.findall(r"(\d+)\.(\d+)", english)


@pytest.mark.parametrize(("language", "currency"), [("en", "USD"), ("de", "EUR")])
def test_prices_start_in_the_languages_currency(language, currency):
    with speaking(language):
        assert f"value='{currency}'" in str(price_fields("price", [], Query({})))
        assert "value='GBP'" in str(price_fields("price", [], Query({"currency": "GBP"})))
