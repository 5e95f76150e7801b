"""The source and the catalogue agree."""

import ast
import re
import string

import app  # noqa: F401 (with it come all subclasses of Coded)
from benchmarks.servers import ROOT
from data.errors import MessageError
from data.messages import Coded
from data.messages.catalogue import read_catalogue


def subclasses(kind):
    return {kind}.union(*map(subclasses, kind.__subclasses__()))


def nodes(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            yield f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node


def fields(entry):
    texts = entry.string if entry.pluralizable else [entry.string]
    names = {name for text in texts for _, name, _, _ in string.Formatter().parse(text) if name}
    return names | ({"count"} if entry.pluralizable else set())


ENTRIES = {(e.id[0] if e.pluralizable else e.id): e for e in read_catalogue() if e.id}
NODES = list(nodes("data", "models", "service", "components", "pages"))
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
    assert ENTRIES.keys() - written - NAMED == set()


def test_the_science_holds_no_sentence():
    found = list(nodes("data", "models"))
    docstrings = {id(node.value) for _, node in found if isinstance(node, ast.Expr)}
    texts = [
        (place, n.value)
        for place, n in found
        if isinstance(n, ast.Constant) and id(n) not in docstrings
    ]
    assert [each for each in texts if re.search(r"[a-z]+ [a-z]+ [a-z]+[.?]", str(each[1]))] == []
