"""The JSON that the API returns and that commands print."""

from pydantic import BaseModel, ConfigDict

from data.errors import Problem


class Schema(BaseModel):
    """Any part of a reply. Validators are built on first use, to keep start-up short."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Reply(Schema):
    """The version of the model that answered, and each input that was refused."""

    model: str
    errors: list[Problem] = []
