"""A machine without the OpenMP runtime that treelite and XGBoost load, as a new Mac is."""

import os
import subprocess
import sys

import pytest
import requests

from benchmarks import servers

WINES = servers.ROOT / "docs/examples/red-wines.csv"


@pytest.fixture
def no_runtime(tmp_path, home):
    (tmp_path / "treelite.py").write_text("raise OSError('libomp.dylib: no such file')")
    (tmp_path / "xgboost.py").write_text("raise ValueError('XGBoost Library could not be loaded')")
    return {"PYTHONPATH": str(tmp_path)}


def test_a_score_names_the_missing_runtime_and_the_check_goes_on(no_runtime):
    with servers.running(settings=no_runtime) as server:
        scored = requests.post(f"{server.url}/api/v1/score", files={"files": WINES.read_bytes()})
        colour = {"samples": [{"L": 98, "a": 0, "b": 5}]}
        assert requests.post(f"{server.url}/api/v1/check", json=colour).status_code == 200
        health = requests.get(f"{server.url}/healthz").json()
    assert scored.status_code == 503
    assert "brew install libomp" in scored.json()["errors"][0]["message"]
    assert (health["status"], "libomp" in health["faults"][0]) == ("degraded", True)


@pytest.mark.parametrize("arguments", [("score", WINES), ("train", "ensemble")])
def test_a_command_names_the_missing_runtime(no_runtime, arguments):
    command = [sys.executable, "-m", "service", *arguments]
    run = subprocess.run(command, env=os.environ | no_runtime, capture_output=True, text=True)
    assert (run.returncode, "brew install libomp" in run.stderr) == (1, True)
