"""A scan's sample number, client and date, from its file's lines or name."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.details import Details
from data.errors import InputError
from data.spectra.files import read_colour_files
from data.spectra.patterns import Pattern, suggested
from data.spectra.replicates import group_by_suffix, grouped
from data.uploads import Upload

USUAL = "{id}_{client}_{name}"


def spectrum(name, head="", between=";", columns=("Abs",), last=780):
    rows = [("nm", *columns), *((str(nm), *["0.02"] * len(columns)) for nm in range(380, last, 5))]
    return Upload(name, (head + "\n".join(map(between.join, rows))).encode())


@pytest.mark.parametrize(
    ("head", "between"),
    [
        ("Client: Weingut Ott\nSample ID: 27-1\nDate: 04.01.2027 10:15\n", ","),
        ("Kunde;Weingut Ott\nProben-Nr.;27-1\nDatum;04.01.2027\n\n", ";"),
        ("# CUSTOMER = Weingut Ott\n# Lab no = 27-1\n# date = 04.01.2027\n", "\t"),
        ("Client: Weingut Ott\nSample no: 27-1\nDate: 04.01.2027\n", " "),
        ("Cliente:;Weingut Ott\nData;401\nCodice campione:;27-1\nFecha:;04.01.2027\n", ";"),
    ],
)
def test_lines_give_the_details_of_a_scan_and_of_a_refusal(head, between):
    scans = read_colour_files(
        [spectrum("a.csv", head, between), spectrum("b.csv", head, between, last=600)]
    )
    assert [*scans.details, scans.problems[0].details] == [
        Details("27-1", "Weingut Ott", "04.01.2027")
    ] * 2


@pytest.mark.parametrize("head", ["Weingut Ott\n", "Data points: 401\n", "Client:\n", "Client;-\n"])
def test_other_lines_give_none(head):
    assert list(read_colour_files([spectrum("a.csv", head)]).details) == [Details()]


def test_two_clients_columns_are_not_replicates():
    head = "Date: 2027-01-04\nClient;Ott;Keller;Ott\n"
    for marker, group in (("_rep", list), ("_", lambda scans: list(group_by_suffix(scans)))):
        columns = [f"Riesling{marker}{n}" for n in (1, 2, 3)]
        wines = grouped(group(read_colour_files([spectrum("a.csv", head, columns=columns)])))
        assert [(len(each), each[0].details[1:3]) for each in wines] == [
            (2, ("Ott", "2027-01-04")),
            (1, ("Keller", "2027-01-04")),
        ]


@pytest.mark.parametrize(
    ("pattern", "name", "found"),
    [
        (USUAL, "day/27-2_Ott_Pinot_Noir_1mm_rep2.csv", ("27-2", "Ott", "", "Pinot_Noir")),
        ("{NAME}_{id}.csv", "Pinot_Noir_17_1mm.txt", ("17", "", "", "Pinot_Noir")),
        ("{date}-{client}-{name}", "2027-01-04-Ott-Rosé.csv", ("", "Ott", "2027-01-04", "Rosé")),
        ("{client}/{name}", "day/Ott/Tank 4/rep1.csv", ("", "Ott", "", "Tank 4")),
        ("*_{client}_{date}_*", "x_Ott_20270104_y_z.csv", ("", "Ott", "20270104", "")),
        (USUAL, "QC_Kontrolle_alt.csv", ("", "", "", "")),
        (USUAL, "27_Blank_1mm.csv", ("", "", "", "")),
    ],
)
def test_a_pattern_reads_a_name_or_leaves_it(pattern, name, found):
    named = Pattern.parse(pattern).read(name)
    assert (*named.details[:3], named.name) == found


@pytest.mark.parametrize(
    "typed", ["", "id_name", "{kunde}_{name}", "{id}{name}", "{id}_{id}", "{id"]
)
def test_a_wrong_pattern_is_told_how_to_be_right(typed):
    with pytest.raises(InputError, match=f"such as {USUAL}"):
        Pattern.parse(typed)


@given(
    st.lists(st.sampled_from([*"*_/.(\\ ", "{id}", "{name}", "{date}", "1mm"])), st.text("a1_/ .")
)
def test_any_pattern_is_refused_or_gives_only_parts_of_the_name(pieces, name):
    with contextlib.suppress(InputError):
        named = Pattern.parse("".join(pieces)).read(name)
        assert set("".join([*named.details, named.name])) <= set(name)


@pytest.mark.parametrize(
    ("names", "pattern"),
    [
        (["27-01_A_x", "27-02_A_y_1mm", "27-03_B_z", "Blank"], USUAL),
        (["20270104 - Ott - x", "20270104 - Ott - y"], "{date} - {client} - {name}"),
        (["101_Pinot_Noir", "102_Blanc_de_Noir"], "{id}_{name}"),
        (["tank_1", "tank_2", "tank4_rep1", "Pinot_Noir_rose"], None),
        (["27-01_A_x_rep1", "27-01_A_x_rep2"], None),
    ],
)
def test_a_pattern_is_suggested_only_where_it_is_plain(names, pattern):
    assert getattr(suggested([f"{name}.csv" for name in names]), "text", None) == pattern
