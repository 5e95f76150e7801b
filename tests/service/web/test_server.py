import gzip
import os
import subprocess
import sys

import psutil
import pytest
import requests

from benchmarks import servers
from components.scripts import PLOTLY_URL
from service.cli.serve import listen


@pytest.mark.parametrize(
    ("path", "status"),
    [("/", 200), ("/check", 200), ("/check/", 200), ("/nowhere", 404), ("/api/v1/x", 404)],
)
def test_unknown_address_is_a_404(client, path, status):
    assert client.get(path).status_code == status


def test_libraries_are_compressed_and_kept_by_the_browser(client):
    client.get("/")
    for path in (PLOTLY_URL, PLOTLY_URL, "/assets/00-bootstrap.min.css?m=1"):
        reply = client.get(path, headers={"Accept-Encoding": "gzip, br"})
        assert reply.cache_control.max_age > 1e7
        assert len(reply.data) < len(client.get(path).data) / 3


def test_one_visitors_reply_is_never_served_to_another(client):
    for name in ("first", "second"):
        samples = [{"name": name, "L": 98, "a": 0, "b": 5}] * 10
        reply = client.post(
            "/api/v1/check", json={"samples": samples}, headers={"Accept-Encoding": "gzip"}
        )
        assert name.encode() in gzip.decompress(reply.data)


def test_no_library_starts_threads_for_its_matrices(home):
    code = "import app, scipy.optimize, threadpoolctl as t; print(*t.threadpool_info(), sep='\\n')"
    free = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    pools = subprocess.check_output([sys.executable, "-c", code], cwd=servers.ROOT, env=free)
    assert pools.count(b"'num_threads': 1,") == pools.count(b"num_threads") > 0


def test_start_up_imports_no_heavy_library(home):
    heavy = {
        "colour",
        "pandas",
        "reportlab",
        "scipy",
        "sklearn",
        "treelite",
        "xgboost",
    }
    code = "import app, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=servers.ROOT, text=True)
    assert heavy & set(loaded.split()) == set()


def test_script_serves_on_loopback_only_with_debug_off():
    with servers.running() as server:
        sockets = server.process.net_connections()
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        assert '"ui":false' in requests.get(server.url).text.replace(" ", "")


@pytest.mark.skipif(sys.platform == "win32", reason="gunicorn does not run on Windows")
def test_procfile_line_serves_the_app():
    with servers.running(servers.procfile_command()) as server:
        health = requests.get(f"{server.url}/healthz", timeout=60).json()
    assert health["status"] == "ok"
    assert health["models"]["blanc-de-noir"].startswith("pretrained")


def test_a_wrong_port_setting_is_named(home, command, monkeypatch):
    monkeypatch.setenv("PORT", "http")
    assert command("serve").stderr.startswith("The setting PORT is wrong.")


def test_a_busy_port_is_refused_and_never_shared(home, command):
    (taken,) = listen("127.0.0.1", 0)
    with taken:
        refused = command("serve", "--port", taken.getsockname()[1])
    assert (refused.returncode, "Choose another --host or --port" in refused.stderr) == (1, True)


def test_scripts_keep_their_type_where_the_system_lists_another():
    code = (
        "import mimetypes; mimetypes.add_type('text/plain', '.js'); import app;"
        "script = app.batch.config(app.batch.SPECTRA)['grid'];"
        "print(app.server.test_client().get(script).mimetype)"
    )
    kind = subprocess.check_output([sys.executable, "-c", code], cwd=servers.ROOT, text=True)
    assert kind.strip() == "text/javascript"


@pytest.mark.parametrize(
    "body", [{}, [], 7, {"output": "nothing.here", "inputs": [], "changedPropIds": []}]
)
def test_nonsense_for_dashs_own_routes_is_the_senders_fault(client, body):
    assert client.post("/_dash-update-component", json=body).status_code == 400
    for path in ("dash/nothing.js", "nothing/nothing.js"):
        assert client.get(f"/_dash-component-suites/{path}").status_code == 404


def test_typed_values_never_travel_in_the_referer(client):
    assert client.get("/check?L=98").headers["Referrer-Policy"] == "strict-origin"
