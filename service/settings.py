"""Settings, all read from the environment."""

from functools import cache
from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """`PORT`, `DATABASE_URL` and the `VINOSCOPE_` variables. An empty one counts as unset."""

    model_config = SettingsConfigDict(env_prefix="VINOSCOPE_", env_ignore_empty=True)

    port: int = Field(default=8050, validation_alias="PORT")
    database_url: SecretStr | None = Field(default=None, validation_alias="DATABASE_URL")
    home: Path | None = None
    admin_password: SecretStr | None = None
    reference_wines: Path | None = None

    @property
    def folder(self) -> Path:
        """Where this installation keeps its own files."""
        return self.home or platformdirs.user_data_path("vinoscope", appauthor=False)


@cache
def settings() -> Settings:
    """This process's settings. Reading them takes longer than a prediction, so it happens once."""
    return Settings()
