import json

import pytest

from models.bundle import load_pretrained
from models.studies.papers import REPRODUCTION, fit


def test_command_recomputes_the_shipped_figures_and_marks_those_without_data(command, home):
    done = command("reproduce", "--json")
    figures = json.loads(done.stdout)["figures"]
    assert done.returncode == 0
    for ours, (_, shipped) in zip(
        figures, load_pretrained(REPRODUCTION).model.findings, strict=True
    ):
        if ours["paper"] == "blanc-de-noir":
            assert (ours["ours"], ours["agrees"]) == (None, None)
            assert "reference table" in ours["note"] or "not public" in ours["note"]
        else:
            # Networks and boosters can turn out a little differently on another processor.
            assert ours["ours"] == pytest.approx(shipped.ours, abs=0.02)
    by_name = {each["figure"]: each for each in figures}
    assert by_name["Table 13: accuracy, best subset"]["agrees"] is True
    proposed = by_name["Section 8: score of the proposed wine"]
    assert (proposed["published"], round(proposed["ours"], 2), proposed["agrees"]) == (
        10,
        9.56,
        False,
    )


def test_table_sets_ours_beside_the_published_figure_with_a_footnote(command, home, monkeypatch):
    monkeypatch.setattr(fit, "reproduce", lambda *_: load_pretrained(REPRODUCTION).model)
    lines = command("reproduce").stdout.splitlines()
    *_, published, ours, verdict, mark = next(x for x in lines if "training wines" in x).split()
    assert (published, ours, verdict) == ("128", "123", "Differs")
    assert "misprint" in next(line for line in lines if line.strip().startswith(mark))
