"""Reads the environment for the settings. A wrong value says how to mend it."""

import difflib
import ipaddress
import os
import secrets
import tempfile
import zoneinfo
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ
import platformdirs
from filelock import FileLock

from tabletop.core.refusals import Refusal

PACKAGE = Path(__file__).resolve().parent
# A wheel keeps templates/ inside the package; a checkout keeps it at the top.
CHECKOUT = None if (PACKAGE / "templates").is_dir() else PACKAGE.parent
MIN_KEY_LENGTH = 50

names_read: set[str] = set()


def text(name: str, default: str = "") -> str:
    names_read.add(name)
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name, "off").lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        raise Refusal(f'{name} is "{value}". Set it to on or off.')
    return value in {"1", "true", "yes", "on"}


def count(name: str, default: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and len(value) < 13 and int(value) > 0):
        raise Refusal(f'{name} is "{value}". Set it to a whole number above 0, such as {default}.')
    return int(value)


def networks(name: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(item)) for item in items(name)]
    except ValueError as error:
        raise Refusal(f"{name}: {error}. List addresses such as 127.0.0.1,10.0.0.0/8.") from None


def time_zone(name: str) -> str:
    value = text(name, "UTC")
    try:
        zoneinfo.ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise Refusal(f'{name} is "{value}". Set it to a zone such as Asia/Kolkata.') from None
    return value


def origin(name: str) -> str:
    value = text(name).rstrip("/").lower()
    try:
        url = urlsplit(value)
        is_origin = url.hostname and url.port != 0 and value == f"{url.scheme}://{url.netloc}"
    except ValueError:
        is_origin = False
    if value and not (is_origin and value.startswith(("http://", "https://"))):
        raise Refusal(
            f'{name} is "{value}". Set it to an address with no path, like https://example.org.'
        )
    return value


def data_folder(name: str) -> Path:
    default = CHECKOUT / "data" if CHECKOUT else platformdirs.user_data_path("tabletop", False)
    folder = Path(text(name) or default).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(
            f"{folder} cannot be made: {error.strerror}. Set {name} to a folder you can write to."
        ) from None
    return folder


def secret_key(name: str, folder: Path) -> str:
    """The key that is set, or else the folder's own, which is made on first use."""
    if key := text(name):
        if len(key) < MIN_KEY_LENGTH:
            raise Refusal(f"{name} is too short. Use {MIN_KEY_LENGTH} or more random characters.")
        return key
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise Refusal(f"{path} cannot be used: {error.strerror}. Mend it or set {name}.") from None
    if not key:
        raise Refusal(f"{path} is empty. Delete it, and a new key will be made.")
    return key


def _write_key(path: Path) -> None:
    # Servers that start together must agree on one key, and never read half of it.
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
                draft.write(secrets.token_urlsafe(MIN_KEY_LENGTH))
            Path(draft.name).replace(path)


def postgres(name: str) -> dict[str, Any] | None:
    if not (url := text(name)):
        return None
    wrong = Refusal(f"{name} must look like postgres://user:password@host/database, or be unset.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise wrong
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise Refusal(f'{name} needs the postgres extra. In a clone: pip install ".[postgres]"')
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise wrong from None
    if not database.get("NAME"):
        raise wrong
    database["HOST"] = unquote(database["HOST"])  # A socket's folder is written %2Fvar%2Frun.
    return database


def refuse_misspelt_names() -> None:
    for name in os.environ.keys() - names_read:
        if name.startswith("TABLETOP_"):
            known = {read.removeprefix("TABLETOP_"): read for read in names_read}
            for meant in difflib.get_close_matches(name.removeprefix("TABLETOP_"), known, 1, 0.8):
                raise Refusal(f"{name} is not a setting. Did you mean {known[meant]}?")
