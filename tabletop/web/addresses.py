"""The addresses by which other devices reach this site."""

import ipaddress
import re
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8000
# Linux and macOS name an adapter by its device, and Windows describes it in words.
VIRTUAL_ADAPTER = re.compile(
    r"^(br-|bridge|docker|tap|tun|utun|vbox|veth|virbr|vme?net|vnic|wg)"
    r"|virtual|vmware|vpn|tunnel|wireguard|tailscale",
    re.IGNORECASE,
)


def origin(host: str, port: int) -> str:
    return f"http://{url_host(host)}:{port}"


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def reaches_other_devices(url: str) -> bool:
    return not is_loopback(urlsplit(url).hostname or "")


def machine_addresses() -> list[str]:
    """This machine's IPv4 addresses, those that a phone is likeliest to reach first."""
    found = [
        (bool(VIRTUAL_ADAPTER.search(adapter.nice_name)), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    found.sort(key=lambda entry: (entry[0], not entry[1].startswith("192.168.")))
    return [address for _, address in found]


def shareable_url(path: str, request: HttpRequest | None = None) -> str:
    """The link to give someone else. Commands have no request to take a host from."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if request is None:
        return origin(DEFAULT_HOST, DEFAULT_PORT) + path
    url = request.build_absolute_uri(path)
    network_url = settings.NETWORK_URL
    return f"{network_url}{path}" if network_url and not reaches_other_devices(url) else url
