"""The shape of the JSON that the API returns and that commands print."""

from pydantic import BaseModel, ConfigDict


class Schema(BaseModel):
    """Any part of a reply. Validators are built on first use, to keep start-up short."""

    model_config = ConfigDict(
        frozen=True, defer_build=True, json_schema_serialization_defaults_required=True
    )


class RefusedInput(Schema):
    """A file, row, sample or request that was refused. `source` is its place, in words.

    `code` names the cause, and stays the same when the words of `message` change. `name` is the
    wine's, and `row` its row in a sheet or its place among the samples, where there is one.
    """

    source: str
    code: str
    message: str
    name: str | None
    row: int | None


class Reply(Schema):
    """The version that answered, the columns or keys that were taken for nothing, and refusals."""

    model: str
    errors: list[RefusedInput] = []
    ignored_columns: list[str] = []
