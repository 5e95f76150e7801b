"""The source and the catalogue agree."""

import ast
import re
import string
import subprocess
import sys

import pytest

import app  # noqa: F401 (with it come all subclasses of Coded)
from benchmarks.servers import ROOT, environment
from data.errors import MessageError
from data.messages import Coded
from data.messages.catalogue import code_of, read_catalogue


def subclasses(kind):
    return {kind}.union(*map(subclasses, kind.__subclasses__()))


def nodes(*places):
    """Those of the modules that these patterns name, each with its file and line."""
    for path in (path for place in places for path in ROOT.glob(place)):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node


def fields(entry):
    texts = entry.string if entry.pluralizable else [entry.string]
    names = {name for text in texts for _, name, _, _ in string.Formatter().parse(text) if name}
    return names | ({"count"} if entry.pluralizable else set())


ENTRIES = {code_of(e): e for e in read_catalogue() if e.id}
SCIENCE = list(nodes("data/**/*.py", "models/**/*.py"))
SERVICE = list(nodes("service/**/*.py"))
PAGES = list(nodes("app.py", "components/**/*.py", "pages/**/*.py"))
NODES = SCIENCE + SERVICE + PAGES
MAKERS = {"Message", "say", *(each.__name__ for each in subclasses(MessageError))}
CALLS = [
    (place, node)
    for place, node in NODES
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MAKERS and node.args
]
NAMED = {member.message.code for kind in subclasses(Coded) for member in kind}


def test_every_message_has_its_entry_and_gives_it_its_parameters():
    faults = [f"no entry for {code}" for code in NAMED - ENTRIES.keys()]
    for place, call in CALLS:
        code, given = getattr(call.args[0], "value", None), {each.arg for each in call.keywords}
        if isinstance(call.args[0], ast.JoinedStr) and " " in ast.unparse(call.args[0]):
            faults.append(f"{place}: a sentence in place of a code")
        if not isinstance(code, str):
            continue
        if code not in ENTRIES:
            faults.append(f"{place}: no entry for {code}")
        elif None not in given and given != fields(ENTRIES[code]):
            faults.append(f"{place}: {code} takes {fields(ENTRIES[code])}")
    assert len(CALLS) > 100
    assert faults == []


def test_no_code_has_two_entries():
    texts = [path.read_text("utf-8") for path in (ROOT / "data/messages/en").glob("*.po")]
    codes = re.findall(r'(?m)^msgid "(.+)"', "\n".join(texts))
    assert sorted(codes) == sorted(ENTRIES)


def test_every_entry_is_used():
    written = {node.value for _, node in NODES if isinstance(node, ast.Constant)}
    measured = {code for code in ENTRIES if code.startswith("measurement.")}
    names = {code for code in measured if {code.split(".")[1], ENTRIES[code].string} <= written}
    assert ENTRIES.keys() - written - NAMED - names == set()


SENTENCE = r"[a-z]+ [a-z]+[.?!]( |$)"
PHRASE = rf"{SENTENCE}|\b[A-Z][a-z]+[,:]? [a-z]+"  # Not in data/, for “Malic acid”.
# Not in service/, for HTTP's names.
LABEL = rf"{PHRASE}|^(?!Vinoscope$|Graph$|Markup$)[A-Z][a-z]{{2,}}( |$)"


def for_programmers(node):
    """The parts of a docstring, a line of the log, or an exception that is no message."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return [node.value]
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    is_internal = re.search(r"Error$|(?i:log(ger)?)\.\w+$", called) and called not in MAKERS
    return ast.walk(node) if is_internal else []


@pytest.mark.parametrize(
    ("found", "words"),
    [(SCIENCE, SENTENCE), (SERVICE, PHRASE), (PAGES, LABEL)],
    ids=["science", "service", "pages"],
)
def test_the_source_holds_no_sentence(found, words):
    exempt = {part for _, node in found for part in for_programmers(node)}
    texts = [(at, n.value) for at, n in found if isinstance(n, ast.Constant) and n not in exempt]
    faults = [(at, text) for at, text in texts if isinstance(text, str) and re.search(words, text)]
    assert len(texts) > 1000
    assert faults == []


# The commands are left out, since typer takes their help when they are defined.
_IMPORT_THE_SITE = """
from unittest.mock import patch

with patch("data.messages.message.template", return_value=None) as template:
    import app

    assert not template.called, template.call_args_list
    app.shell.layout()
    assert template.called
"""


def test_nothing_is_worded_before_a_reader_asks(tmp_path):
    variables = environment({"VINOSCOPE_HOME": str(tmp_path)})
    command = [sys.executable, "-c", _IMPORT_THE_SITE]
    run = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, check=False)
    assert run.returncode == 0, run.stderr.decode()
