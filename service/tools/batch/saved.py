"""A batch as it was stored, in a browser or in a file, brought up to today's format.

A file is gzipped JSON: the fields of `_Head`, the `batch`, its `readings` by file, and the
`originals` of its tables. It has no history, which may hold what the user has cleared away.
Readings of format 1 are valid in format 2, so they never need to be sent here.
"""

from typing import Any, Literal

from pydantic import ConfigDict, PositiveInt, model_validator

from data.errors import InputError
from data.messages import Message
from service.tools.batch.document import EMPTY, FORMAT, Batch, Undo
from service.tools.held import Part, received

_PAGES = {
    "spectra": Message("page.spectra"),
    "score": Message("page.score"),
    "identify": Message("page.identify"),
}


class Saved(Part):
    """What the browser keeps beside the readings. The last of `history` undoes the last edit."""

    batch: Batch = EMPTY
    history: tuple[Undo, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, stored: Any) -> Any:
        try:
            if stored["batch"]["format"] == 1:
                history = list(map(_from_format_1, stored.get("history", [])))
                return {
                    "batch": _from_format_1(stored["batch"]) | {"format": 2},
                    "history": history,
                }
        except (LookupError, TypeError, AttributeError):
            pass  # It has no such shape, which the validation reports.
        return stored


class _Head(Part):
    """What a file of any format begins with."""

    model_config = ConfigDict(extra="ignore")

    kind: Literal["vinoscope-batch"]
    format: PositiveInt
    tool: str
    batch: Any = None


def from_file(tool: str, name: str, contents: bytes) -> Batch:
    """The batch of a file for this tool. `contents` is its JSON, which may lack the readings."""
    unreadable = Message("batch.file_unreadable", name=name)
    head = received(_Head, contents, unreadable)
    if head.format > FORMAT:
        raise InputError("batch.file_newer", name=name)
    if head.tool not in _PAGES:
        raise InputError(unreadable)
    if head.tool != tool:
        raise InputError("batch.file_of_other_page", name=name, page=_PAGES[head.tool])
    saved: Saved = received(Saved, {"batch": head.batch}, unreadable)
    return saved.batch


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """A batch or a step of its history. A file listed only the headings that were `ignored`."""
    files = {first: file and dict(file) for first, file in stored.get("files", {}).items()}
    for file in filter(None, files.values()):
        if "ignored" in file:
            file["columns"] = [{"heading": each} for each in file.pop("ignored")]
    return stored | {"files": files}
