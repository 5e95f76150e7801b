"""The steps of a batch of scans, as its routes take them."""

from data.spectra.statements import marked_group
from data.uploads import Upload
from service.tools.batch import arrivals
from service.tools.batch.arrivals import Arrival
from service.tools.batch.document import File, Row
from service.tools.batch.readings import read_files
from service.tools.batch.scan_rules import scans_of
from service.tools.batch.spectra import SPECTRA

RULES = SPECTRA.rules
_LABELS = {}  # By digest. The browser takes them from the readings that it keeps.
EDITS = SPECTRA.edits() | {
    "replace": lambda batch, _, which: arrivals.replace(batch, RULES, _labels(batch), which)
}


def arrival(name, digest=None, **fields):
    file = File(name=name, digest=digest or name, count=1, refused=name == "broken", **fields)
    row = Row(name=name, marked=marked_group(name), unstated=("path_mm",))
    return Arrival(file=file, rows={} if file.refused else {0: row})


def added(batch, *files):
    """Each file is a name, an `Arrival` or an `Upload`."""
    batch, said = arrivals.add(batch, list(map(_arrival, files)), RULES, _labels(batch), {})
    return RULES.settle(batch), said


def dropped(batch, *files):
    return added(batch, *files)[0]


def edited(batch, edit, ids=(), text=""):
    return RULES.settle(EDITS[edit](batch, ids, text).batch)


def wines(batch):
    found = {}
    for id, row in scans_of(batch).items():
        found.setdefault((row.wine, row.group or row.name), []).append(id)
    return [(name, ids) for (_, name), ids in found.items()]


def _arrival(file):
    if not isinstance(file, Upload):
        return arrival(file) if isinstance(file, str) else file
    (read,) = read_files(SPECTRA, [file], {}, {})
    labels = [(each.get("name", ""), each.get("details")) for each in read["readings"]]
    _LABELS[read["file"]["digest"]] = labels
    return Arrival(file=read["file"], rows=read["rows"], labels=labels)


def _labels(batch):
    return {first: _LABELS.get(file.digest, ()) for first, file in batch.files.items()}
