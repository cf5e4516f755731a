"""deploy/ in real nginx and Caddy, with TLS. Only names, ports and paths are changed."""

import os
import ssl
import subprocess

from tests.servers import ROOT, free_port, wait_until
from tests.services import Service, find_program

TEMPORARY_FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


class Nginx(Service):
    def __init__(self, tls=True):
        super().__init__()
        self.plain_port, self.tls = free_port(), tls
        self.url = f"http{'s' * tls}://127.0.0.1:{self.port}"
        # Started by root, nginx's workers run as nobody.
        self.folder.chmod(0o755)
        subprocess.run(CERTIFICATE.split(), cwd=self.folder, check=True, capture_output=True)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def in_front_of(self, server, worker_ports=()):
        ports = worker_ports or [server.port]
        site = (ROOT / "deploy/nginx.conf").read_text()
        for example, real in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443 ssl": f"listen 127.0.0.1:{self.port} {'ssl' * self.tls}",
            "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{port};" for port in ports),
            "/etc/ssl/hotseat": str(self.folder),
        }.items():
            site = site.replace(example, real)
        folders = "".join(f"{name}_temp_path {name};" for name in TEMPORARY_FOLDERS)
        events = "events { worker_connections 9000; }"
        whole = f"daemon off; pid pid; {events} http {{ {folders}\n{site} }}"
        (self.folder / "nginx.conf").write_text(whole)
        self.server = server
        return self

    def command(self):
        return [find_program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


class Caddy(Service):
    """For a loopback address, Caddy issues the certificate itself, and asks nobody."""

    def __init__(self):
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        self.run_as = {"env": os.environ | folders | {"HOTSEAT_PUBLIC_URL": self.url}}

    def in_front_of(self, server, worker_ports=()):
        ports = f"http_port {self.plain_port}\nhttps_port {self.port}"
        options = f"admin off\nskip_install_trust\ndefault_bind 127.0.0.1\n{ports}"
        site = (ROOT / "deploy/Caddyfile").read_text().replace("admin off", options)
        if worker_ports:
            self.run_as["env"]["WORKER_ADDRESSES"] = " ".join(
                f"127.0.0.1:{p}" for p in worker_ports
            )
        else:
            site = site.replace("hotseat:8000", f"127.0.0.1:{server.port}")
        (self.folder / "Caddyfile").write_text(site)
        self.server = server
        return self

    def command(self):
        return [find_program("caddy"), "run"]

    def start(self):
        super().start()
        wait_until(lambda: "certificate obtained" in self.log.read_text())
        root = self.folder / "caddy/pki/authorities/local/root.crt"
        self.trust = ssl.create_default_context(cafile=root)
        return self
