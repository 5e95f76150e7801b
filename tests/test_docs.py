"""The manual's commands run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess

import pytest

from benchmarks.servers import ROOT, running
from service.access import password
from tests import cellar

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(doc):
    blocks = re.findall(r"```console\n(.*?)```", doc.read_text(encoding="utf-8"), re.DOTALL)
    lines = "".join(blocks).replace("\\\n", " ").splitlines()
    return [shlex.split(line[2:], comments=True) for line in lines if line.startswith("$ ")]


@pytest.fixture(scope="module")
def site():
    with running() as server:
        yield server


@pytest.mark.parametrize("doc", [doc for doc in DOCS if commands(doc)], ids=lambda doc: doc.name)
def test_commands_run_as_written(doc, command, home, site, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs/examples", tmp_path / "examples"))
    password.change(cellar.PASSWORD, "Tester")  # Now there is a store to back up.
    for program, *arguments in commands(doc):
        if program == "vinoscope":
            result = command(*arguments)
        else:
            arguments = [each.replace("http://127.0.0.1:8050", site.url) for each in arguments]
            result = subprocess.run([program, *arguments], capture_output=True, timeout=60)
        assert result.returncode == 0, (arguments, result.stderr)


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_to_files(doc):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", doc.read_text(encoding="utf-8"))
    assert [link for link in links if not (doc.parent / link).exists()] == []


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8")) if anchor else []
        anchors = {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append(f"{path}#{anchor}")
    assert broken == []
