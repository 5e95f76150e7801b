"""A class's own table is studied once, and then travels with each of its visitor's questions.

The server keeps none of it. It signs what it hands out, and so can trust what comes back.
"""

import base64
import hashlib
import json
import zlib

from itsdangerous import BadSignature, Signer

from data.dataset import Dataset
from data.errors import InputError
from data.messages import Message
from data.own_table import MOST_ROWS, label_columns, labelled, likeliest_label
from data.tables.survey import Survey
from data.uploads import Upload
from models.codec import decode, unzip, zip_parts
from models.cultivar import CULTIVAR, MIN_WINES_PER_CLASS, CultivarSettings
from models.cultivar.model import Study
from models.cultivar.split import Wines
from models.cultivar.subject import OwnTable
from models.family import no_progress

ROWS_BYTES = 480_000
"""What the rows may take, compressed. With their study, they must fit in a callback."""

_FULL_EFFORT = 1500  # Rows × classes. Larger tables get fewer repeats, refits and values of C.
# The paper's rate times its steps, which gives nearly its weights, in a fiftieth of the time.
_BRIEF_DESCENT = {"learning_rate": 0.005, "steps": 200}


def read(upload: Upload, wanted: str = "") -> OwnTable:
    """Study a file, under the label of the `wanted` id if that is one of this file's."""
    survey = Survey.of(upload, MOST_ROWS)
    digest = hashlib.sha256(upload.content).hexdigest()[:8]
    columns = {f"{digest}-{each.position}": each for each in label_columns(survey)}
    chosen = wanted if wanted in columns else f"{digest}-{likeliest_label(survey).position}"
    notes: list[Message] = []
    study, refusal, settings = None, None, CultivarSettings()
    try:
        rows = labelled(survey, columns[chosen], f"{digest}.", MIN_WINES_PER_CLASS, notes)
        study, settings = _studied(rows, notes)
    except InputError as error:
        refusal = error.message
    return OwnTable(
        id=chosen,
        name=survey.body.sheet.source,
        labels={key: each.heading for key, each in columns.items()},
        row_count=len(survey.body.numbers),
        notes=tuple(notes),
        refusal=refusal,
        study=study,
        parameters=settings.model_dump(),
    )


def seal(table: OwnTable, secret: bytes) -> str:
    """The table as text for the browser to send back."""
    return _signer(secret).sign(base64.b64encode(zip_parts(table=table))).decode()


def unseal(sealed: object, secret: bytes) -> OwnTable:
    """The table that `seal` was given."""
    try:
        files = unzip(base64.b64decode(_signer(secret).unsign(str(sealed))))
    except BadSignature:
        raise InputError("own_table.outdated") from None
    return decode(OwnTable, json.loads(files["table.json"].read()), files)


def _signer(secret: bytes) -> Signer:
    return Signer(secret, salt="own-table", digest_method=hashlib.sha256)


def _studied(rows: Dataset, notes: list[Message]) -> tuple[Study, CultivarSettings]:
    from models.cultivar import fit

    CULTIVAR.requirements.check(rows)
    studied = fit.sample(Wines.of(rows), ROWS_BYTES / len(zlib.compress(rows.values.tobytes())))
    if len(studied) < len(rows):
        notes.append(Message("own_table.sampled", rows=len(studied), usable=len(rows)))
    effort = min(1, _FULL_EFFORT / (len(studied) * studied.class_count))
    settings = CultivarSettings.model_validate(
        _BRIEF_DESCENT
        | {
            "repeats": max(1, round(3 * effort)),
            "resamples": max(20, round(50 * effort)),
            "path_density": 5 if effort > 0.2 else 2,
        }
    )
    return fit.study(rows, studied, settings, no_progress), settings
