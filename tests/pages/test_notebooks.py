"""Each notebook runs, and prints the numbers that its page shows."""

import io
import re
import warnings
from dataclasses import replace

import matplotlib
import numpy as np
import pytest

from components.address import Query
from components.cultivar.convergence import form
from models.cultivar import CULTIVAR
from models.cultivar.classroom import PictureChoice, RunSettings
from models.cultivar.descent import Recipe
from models.cultivar.logistic import Method
from service import registry
from service.access import password
from service.tools import classroom, own_table
from tests.own_tables import as_file, simulated

matplotlib.use("agg")
HOSTILE = ['"""; 1 / 0 # $\\nope{$', "'<img src=x onerror=alert(1)>"]


@pytest.fixture(params=["wines", "own"])
def sealed(request, client):
    if request.param == "wines":
        return ""
    rows = simulated(dict.fromkeys(HOSTILE, 25))
    rows[0][:2] = HOSTILE
    return own_table.seal(own_table.read(as_file(rows)), password.secret())


@pytest.fixture
def run(client, sealed, capsys):
    """Gives what a page's notebook printed, and its variables."""

    def run_notebook(page, settings):
        address = f"/{page}/notebook.ipynb"
        sent = {"method": "POST", "data": {"sealed": (io.BytesIO(sealed.encode()), "blob")}}
        cells = client.open(address, query_string=settings, **sent if sealed else {}).json["cells"]
        words, code = (
            [each["source"] for each in cells if each["cell_type"] == kind]
            for kind in ("markdown", "code")
        )
        assert "<img" not in "".join(words)
        assert not sealed or not re.search("(?i)wine|assay|cultivar", "".join(words + code))
        imported = set(re.findall(r"(?m)^(?:import|from) (\w+)", "\n".join(code)))
        assert imported <= {"numpy", "sklearn", "matplotlib", "collections", "warnings"}
        names = {}
        with warnings.catch_warnings():
            for source in code:
                exec(source.replace("plt.show()", "plt.gcf().canvas.draw(); plt.close()"), names)
        return capsys.readouterr().out, names

    return run_notebook


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"rate": "0.3", "steps": "50", "optimiser": "mini-batch", "penalty": "l1", "start": "1"},
        {"rate": "0.01", "steps": "20", "optimiser": "adam", "features": "raw"},
        {"rate": "100", "steps": "20", "penalty": "l2", "strength": "0.3"},
    ],
)
def test_convergence_prints_each_classs_final_loss(run, sealed, settings):
    printed, _ = run("convergence", settings)
    subject, chosen = classroom.descended(sealed), form.read(form.in_address(Query(settings)))
    shown = classroom.runs(subject, [chosen], PictureChoice((0, 1), 0))[0][0].all_features
    found = re.findall(r"(?m)^  (.+): ([\d.]+)$", printed)
    assert tuple(name for name, _ in found) == subject.study.classes
    assert [float(loss) for _, loss in found] == pytest.approx(shown.train_loss[-1], abs=5e-5)
    assert f"Test (%) {100 * shown.test.accuracy:.1f}" in printed


def test_convergence_repeats_the_pinned_runs(run, sealed):
    pins = [RunSettings(Recipe(1e-5, 30), standardised=False), RunSettings(Recipe(0.5, 700))]
    printed, _ = run("convergence", {"steps": "20", "pins": form.write_pins(pins)})
    shown, _ = classroom.runs(classroom.descended(sealed), pins, PictureChoice((0, 1), 0))
    for number, pinned in enumerate((each.all_features for each in shown), start=1):
        shares = f"{100 * pinned.train.accuracy:.1f} {100 * pinned.test.accuracy:.1f}"
        assert f"{pinned.train_loss[-1].mean():.3g} {shares} Pin {number}" in printed


@pytest.mark.parametrize("method", Method)
def test_weights_are_the_pages(run, sealed, method):
    printed, names = run("weights", {"model": method.value})
    study = classroom.studied(sealed).study
    fit, stability = study.fits[method], study.stability[method]
    np.testing.assert_allclose(names["W"], fit.weights, atol=1e-3)
    assert " ".join(map(str, fit.test.confusions[0].ravel())) in printed
    if method is Method.DESCENT and not sealed:
        assert "low" not in names  # Two million steps would not be quick.
    else:
        found = names["low"], names["high"]
        np.testing.assert_allclose(found, (stability.low, stability.high), atol=5e-3)


@pytest.mark.parametrize("target", ["", "90"])
def test_sparsity_keeps_scores_and_chooses_as_the_page_does(run, sealed, target):
    printed, names = run("sparsity", {"C": "0.4", "target": target, "mistake": "50"})
    study = classroom.studied(sealed).study
    place = study.path.nearest(0.4)
    np.testing.assert_allclose(names["W"], study.path.l1[place].weights, atol=1e-3)
    assert f"Cross-validated accuracy {100 * study.path.accuracy[place]:.1f}" in printed
    catalogue, prices = study.catalogue, np.array(names["PRICES"])
    best = catalogue.cheapest(prices, 0.9) if target else catalogue.recommend(prices, 50)
    assert tuple(names["BEST_PANELS"][names["chosen"]]) == best.panel
    curve = 100 * catalogue.accuracies[catalogue.frontier(prices)]
    np.testing.assert_allclose(names["percent"], curve, atol=1e-6)
    in_all = best.price + 50 * (1 - best.accuracy)
    assert f"Recommended: {best.price:.2f}, {100 * best.accuracy:.1f} %, {in_all:.2f}" in printed


def test_no_notebook_is_of_other_data_than_its_page_or_of_private_wines(client, monkeypatch):
    assert "does not travel" in client.get("/weights/notebook.ipynb?table=1-2").text
    shipped = registry.pretrained(CULTIVAR)
    private = replace(shipped, manifest=replace(shipped.manifest, data_digest="a lab's"))
    monkeypatch.setattr(registry, "active", lambda _: private)
    for page in ("weights", "sparsity"):
        reply = client.get(f"/{page}/notebook.ipynb")
        assert (reply.status_code, reply.json["errors"][0]["code"]) == (400, "notebook.private")
