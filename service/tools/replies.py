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


class Conversion(Schema):
    """A column whose values were changed on their way in, as `message` says."""

    column: str
    measurement: str
    factor: float
    message: str


class Sample(Schema):
    """A wine. It has each of the other fields, as written, if any wine of the reply does."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=False)

    name: str
    sample_number: str | None = None
    client: str | None = None
    date: str | None = None
    volume: str | None = None


class Reply(Schema):
    """The version that answered, the columns or keys that were taken for nothing, and refusals."""

    model: str
    errors: list[RefusedInput] = []
    ignored_columns: list[str] = []
    conversions: list[Conversion] = []
