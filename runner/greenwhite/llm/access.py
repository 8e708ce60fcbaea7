"""Decides, before any connection is made, whether a model may be called and can be."""

import re
from importlib.util import find_spec
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote, urlsplit

from greenwhite.errors import GreenwhiteError

if TYPE_CHECKING:
    from greenwhite.llm.providers import ModelSettings

_HOST_NAME = re.compile(r"[a-z0-9_.-]+")
_PRIVATE_SUFFIXES = (".local", ".internal", ".lan", ".home.arpa")


class SplitUrl(NamedTuple):
    public: str
    login: str
    query: str


def split_url(url: str) -> SplitUrl:
    """Part the address from what may be secret in it.

    The address is rebuilt from its parsed parts, so that the guard and the HTTP client cannot
    read two different hosts in one odd URL.
    """
    malformed = ValueError("must be an address such as http://localhost:8000/v1")
    try:
        parts = urlsplit(url.strip())
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise malformed from None
    if parts.scheme not in ("http", "https") or not (_HOST_NAME.fullmatch(host) or _ip(host)):
        raise malformed
    if "@" in parts.path or not parts.path.isprintable():  # a password with a slash, most likely
        raise malformed
    place = f"[{host}]" if ":" in host else host
    if port not in (None, 443 if parts.scheme == "https" else 80):
        place += f":{port}"
    path = parts.path.rstrip("/").removesuffix("/chat/completions")
    login = f"{unquote(parts.username)}:{unquote(parts.password or '')}" if parts.username else ""
    return SplitUrl(f"{parts.scheme}://{place}{path}", login, parts.query)


def server_of(url: str) -> tuple[str, int | None]:
    """Host and port, equal for two spellings of one server."""
    return "localhost" if is_loopback(url) else _host(url).removesuffix("."), urlsplit(url).port


def is_loopback(url: str) -> bool:
    """Judged from the spelling alone: a name that merely resolves here today is not trusted."""
    host = _host(url)
    address = _ip(host)
    return address.is_loopback if address else host == "localhost"


def is_private(url: str) -> bool:
    """On this machine or, by its address or name, on the user's own network."""
    host = _host(url)
    if address := _ip(host):
        return not address.is_global
    return "." not in host or host.endswith(_PRIVATE_SUFFIXES)


def _host(url: str) -> str:
    return urlsplit(url).hostname or ""


def _ip(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


_MIMIC_TERMS = (
    "These episodes are not synthetic. PhysioNet's terms forbid sending MIMIC to a third party "
    "unless you have verified that it keeps nothing, trains on nothing and lets no person review "
    "it."
)


def terms_of(collection: str | None) -> str:
    """Why the charts of MIMIC, or of a user's own collection, stay on this machine."""
    if collection is None:
        return _MIMIC_TERMS
    return (
        f"The cases of {collection} count as restricted patient data, unless they are built with "
        "--open-data."
    )


def check_access(
    settings: "ModelSettings", *, restricted: bool, allow_remote: bool, terms: str = _MIMIC_TERMS
) -> None:
    """Refuse to let `restricted` data leave this machine unasked, or to start without a key."""
    url = settings.base_url
    if restricted and url and not (is_loopback(url) or settings.approved or allow_remote):
        raise GreenwhiteError(
            f"{url} is not on this machine. {terms} Use a local model or, if this endpoint "
            "qualifies, pass --allow-remote, or give the provider this base_url and "
            "`approved: true` in configs/agent_configs.yaml."
        )
    check_ready(settings)


def check_ready(settings: "ModelSettings") -> None:
    """Say what to set or install, if the model cannot be called without it."""
    if settings.api == "embedded":
        return require_extra("embedded", "mistralrs", "The embedded provider")
    if settings.base_url is None:
        raise GreenwhiteError(f"The {settings.provider} provider needs an address (--base-url).")
    if settings.api_key:
        key = settings.api_key.get_secret_value()
        if not (key.isascii() and key.isprintable()):
            raise GreenwhiteError(
                f"{settings.api_key_env or 'The key'} holds a line break or another character "
                "that no key has. Copy it again."
            )
        return None
    if settings.url_login or settings.url_query:
        return None
    if not settings.hosted or is_private(settings.base_url):
        return None
    if settings.api != "azure":
        raise GreenwhiteError(
            f"{settings.base_url} needs a key. {key_advice(settings)} For a server of your own "
            "that needs none, use --provider vllm, ollama or llama.cpp."
        )
    if not _installed("azure.identity"):
        raise GreenwhiteError(
            f"{settings.base_url} needs a key. {key_advice(settings)} To sign in with an Azure "
            "identity instead: pip install 'greenwhite[azure]'."
        )


def key_advice(settings: "ModelSettings") -> str:
    if settings.api_key_env:
        return f"Set {settings.api_key_env} in the environment or in .env."
    return "Name the variable that holds the key as api_key_env in configs/agent_configs.yaml."


def require_extra(extra: str, module: str, user: str) -> None:
    if not _installed(module):
        raise GreenwhiteError(f"{user} needs an extra: pip install 'greenwhite[{extra}]'.")


def _installed(module: str) -> bool:
    try:
        return find_spec(module) is not None
    except ModuleNotFoundError:  # the parent package is absent too
        return False
