"""Settings, all read from the environment."""

from functools import cache
from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from data.errors import InputError


class Settings(BaseSettings):
    """`PORT`, `DATABASE_URL` and the `VINOSCOPE_` variables. An empty one counts as unset."""

    model_config = SettingsConfigDict(env_prefix="VINOSCOPE_", env_ignore_empty=True)

    port: int = Field(default=8050, ge=1, le=65535, validation_alias="PORT")
    database_url: SecretStr | None = Field(default=None, validation_alias="DATABASE_URL")
    home: Path | None = None
    admin_password: SecretStr | None = None
    trusted_proxies: int = Field(default=0, ge=0)
    reference_wines: Path | None = None
    server_software: str = Field(default="", validation_alias="SERVER_SOFTWARE")

    @property
    def folder(self) -> Path:
        """Where this installation keeps its own files."""
        return self.home or platformdirs.user_data_path("vinoscope", appauthor=False)

    @property
    def under_gunicorn(self) -> bool:
        """Whether gunicorn runs this process, as it says in the environment."""
        return self.server_software.startswith("gunicorn")

    @property
    def may_forget(self) -> bool:
        """Whether this looks like a host that wipes its disk, with no lasting place named."""
        return self.under_gunicorn and not (self.database_url or self.home)


@cache
def settings() -> Settings:
    """This process's settings. Reading them takes longer than a prediction, so it happens once."""
    try:
        return Settings()
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError("settings.wrong", name=fault["loc"][0], cause=fault["msg"]) from None
