"""The addresses by which phones on the same network reach this machine.

They are read from its interfaces, so nothing is sent and no internet is needed.
"""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

Address = IPv4Address | IPv6Address

# How containers, virtual machines and VPNs name their interfaces. A phone is seldom on one.
VIRTUAL_NAMES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "lxc", "lxd", "podman", "cni")
TUNNEL_NAMES = ("tun", "tap", "utun", "wg", "zt", "ppp")
VIRTUAL_WORDS = ("virtualbox", "vmware", "hyper-v", "vpn", "tailscale", "wireguard")
# What routers and hotspots hand out, commonest first.
USUAL = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]

# The address and port that `serve` is bound to. Under any other server it is unknown.
listening: tuple[str, int] | None = None


@dataclass(frozen=True)
class Way:
    url: str
    interface: str = ""


def is_this_machine(host: str) -> bool:
    """Whether a phone that was given this name would call itself."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def ways_in() -> list[Way]:
    """The likeliest first. Read afresh, since a laptop may join the network after it starts."""
    if settings.SITE_URL:
        # No other name is accepted then.
        named = urlsplit(settings.SITE_URL).hostname or ""
        return [] if is_this_machine(named) else [Way(settings.SITE_URL)]
    if not listening:
        return []
    bound, port = ip_address(listening[0]), listening[1]
    if not bound.is_unspecified:
        return [] if bound.is_loopback else [Way(_url(bound, port))]
    found = sorted(_interfaces(bound.version).items(), key=lambda each: _rank(*each))
    return [Way(_url(address, port), name) for address, name in found]


def _interfaces(version: int) -> dict[Address, str]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return {}
    found = {
        ip_address(each.ip if isinstance(each.ip, str) else each.ip[0]): adapter.nice_name
        for adapter in adapters
        for each in adapter.ips
    }
    return {
        address: name
        for address, name in found.items()
        if address.version == version
        and not is_this_machine(str(address))
        # Browsers cannot open an IPv6 address that needs its interface named.
        and not (version == 6 and address.is_link_local)
    }


def _rank(address: Address, name: str) -> tuple[bool, bool, bool, int]:
    name = name.lower()
    virtual = name.startswith(VIRTUAL_NAMES + TUNNEL_NAMES) or any(
        word in name for word in VIRTUAL_WORDS
    )
    wireless = name.startswith("wl") or "wi-fi" in name or "wireless" in name
    usual = next((n for n, network in enumerate(USUAL) if address in network), len(USUAL))
    return virtual, address.is_link_local, not wireless, usual


def _url(address: Address, port: int) -> str:
    return f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"
