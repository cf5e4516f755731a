"""This machine's addresses on the local network, read from its interfaces."""

import platform
import socket
from ipaddress import IPv4Address

import ifaddr

# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
VIRTUAL_INTERFACES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "tun",
    "utun",
    "wg",
    "tail",
    "hyper-v",
    "virtualbox",
    "vmware",
)
HOME_DOMAINS = (".local", ".lan", ".home.arpa", ".fritz.box")


def lan_addresses() -> list[str]:
    """Every IPv4 address but loopback, the likeliest to be the Wi-Fi's first."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]
    found.sort(key=lambda entry: _unlikeliness(*entry))
    return [str(address) for _, address in found if not address.is_loopback]


def _unlikeliness(interface: str, address: IPv4Address) -> tuple[bool, ...]:
    return (
        interface.startswith(VIRTUAL_INTERFACES),
        address.is_link_local,
        not address.is_private,
        not interface.startswith("wl"),
        not str(address).startswith("192.168."),
    )


def is_behind_wsl() -> bool:
    """Unless its networking is mirrored, which adds `loopback0`, WSL 2 hides behind Windows."""
    is_wsl = "microsoft-standard" in platform.release()
    return is_wsl and all(adapter.name != "loopback0" for adapter in ifaddr.get_adapters())


def lan_hosts() -> list[str]:
    """Every name by which a guest on the same network may ask for this machine."""
    return [*lan_addresses(), socket.gethostname().lower(), *HOME_DOMAINS]
