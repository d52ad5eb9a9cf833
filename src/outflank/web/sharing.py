"""A server that other computers can reach: where it is, and the owner's secret."""

import ipaddress
import os
import socket
import tempfile
from dataclasses import dataclass
from pathlib import Path
from secrets import compare_digest

import psutil

from outflank.store.sharing import new_secret

SECRET_FILE = "owner.secret"


@dataclass(frozen=True, slots=True)
class Sharing:
    """The owner's secret is in a file of its own, so that a backup of the store opens nothing."""

    addresses: list[str]
    """Where other computers find the page, the likeliest first."""
    folder: Path

    def secret(self) -> str:
        """Return the owner's secret, which is made if there is none."""
        try:
            return (self.folder / SECRET_FILE).read_text().strip() or self.renew()
        except FileNotFoundError:
            return self.renew()

    def renew(self) -> str:
        """Replace the owner's secret, and return the new one."""
        secret = new_secret()
        handle, draft = tempfile.mkstemp(dir=self.folder)  # which only this user can read
        with os.fdopen(handle, "w") as file:
            file.write(secret)
        Path(draft).replace(self.folder / SECRET_FILE)
        return secret

    def is_owners(self, secret: str) -> bool:
        return compare_digest(secret.encode(), self.secret().encode())

    def link(self) -> str:
        """Return what follows the page's address in the owner's link. No browser sends it."""
        return f"#/?key={self.secret()}"


def local_addresses() -> list[str]:
    """List this computer's addresses on local networks, those that home routers give first."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = {
        ipaddress.IPv4Address(address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if name in running and address.family == socket.AF_INET
    }
    local = [
        str(it) for it in sorted(found) if not (it.is_global or it.is_loopback or it.is_link_local)
    ]
    return sorted(local, key=lambda it: (not it.startswith("192.168."), not it.startswith("10.")))
