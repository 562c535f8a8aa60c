"""What can be set from outside. Each setting is also a variable, such as ADJUTANT_DATA_DIR."""

from pathlib import Path
from urllib.parse import urlsplit

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.data_folder import DATABASE, SNAPSHOTS, default_data_folder


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ADJUTANT_", env_ignore_empty=True)

    data_dir: Path = Field(default_factory=default_data_folder)
    """Holds the SQLite database and the snapshots."""

    database_url: str | None = Field(default=None, repr=False)
    """A PostgreSQL address, used instead of SQLite."""

    backup_dir: Path | None = None
    """A second folder for every snapshot, such as a USB stick."""

    snapshots_kept: int = Field(default=100, ge=0)
    """How many automatic snapshots a folder keeps. 0 turns them off, but for `kept-` ones."""

    public_url: str | None = None
    """The address that phones use, for links and QR codes. It overrides `serve --lan`."""

    lock_timeout: float = Field(default=10, gt=0, le=600)
    """Seconds that a write waits for its turn before it is refused."""

    trusted_proxies: str = "127.0.0.1,::1"
    """The addresses whose X-Forwarded-For and X-Forwarded-Proto headers are believed."""

    access_log: bool = False
    """Log every request, with private links and queries blanked."""

    friendlies: bool = True
    """Whether anyone may start a friendly game, with no account."""

    webhooks_private: bool = False
    """Whether a webhook may lead to this computer or to a private network."""

    @field_validator("data_dir", "backup_dir")
    @classmethod
    def _absolute(cls, folder: Path | None) -> Path | None:
        return folder.expanduser().absolute() if folder else None

    @field_validator("database_url")
    @classmethod
    def _postgresql(cls, url: str | None) -> str | None:
        if url is None:
            return None
        scheme, _, rest = url.partition("://")
        if scheme.partition("+")[0] not in ("postgres", "postgresql"):
            raise ValueError("must start with postgresql:// (for SQLite, leave it unset)")
        return f"postgresql://{rest}"

    @field_validator("public_url")
    @classmethod
    def _origin(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
            raise ValueError("must look like https://events.example.org, with no path")
        return f"{parts.scheme}://{parts.netloc}"

    @property
    def database_file(self) -> Path:
        return self.data_dir / DATABASE

    @property
    def snapshot_dir(self) -> Path:
        return self.data_dir / SNAPSHOTS

    def address(self, request_base: object) -> str:
        """Where other devices reach this server, with no final slash. Pass `request.base_url`."""
        return self.public_url or str(request_base).rstrip("/")
