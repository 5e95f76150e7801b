import functools
import hashlib
import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from data import reference_wines
from data.messages.language import speaking
from models.colour import BLANC_DE_NOIR
from service import registry

MADE_UP = b"L*;a*;b*;target;target_id\r\n99;-1;5;0;white wine\r\n90;8;9;2;Rose\r\n"


def stored():
    return registry.builtin_wines(BLANC_DE_NOIR)


@pytest.fixture
def published(tmp_path, monkeypatch, home):
    """A made-up table stands in for the study's, on a local server."""
    file = tmp_path / "table.csv"
    file.write_bytes(MADE_UP)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(
            reference_wines, "URL", f"http://127.0.0.1:{server.server_port}/table.csv"
        )
        monkeypatch.setattr(reference_wines, "SHA256", hashlib.sha256(MADE_UP).hexdigest())
        yield file
        server.shutdown()


def test_download_stores_the_table(published, command):
    assert stored() is None
    assert command("reference", "download").stdout == "Stored 2 reference wines.\n"
    assert stored().labels.tolist() == ["white", "rose"]


def test_the_wines_are_named_in_each_readers_language_whoever_came_first(published, command):
    command("reference", "import", published)
    with speaking("de"):
        assert stored().names[0] == "Referenzwein 1"
    assert stored().names[0] == "Reference wine 1"


def test_changed_or_missing_download_stores_nothing(published, command):
    published.write_bytes(MADE_UP + b"1;2;3;0;x\r\n")
    assert "it has changed" in command("reference", "download").stderr
    published.unlink()
    assert "reference import" in command("reference", "download").stderr
    assert stored() is None


def test_import_takes_the_table_and_a_wrong_file_does_not_replace_it(published, command):
    assert command("reference", "import", published).returncode == 0
    published.write_text("L;a;b\n1;2;3")
    refused = command("reference", "import", published)
    assert refused.returncode == 1
    assert "not the study's table" in refused.stderr
    assert len(stored()) == 2
