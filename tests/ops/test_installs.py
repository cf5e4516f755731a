"""Hotseat installed outside the checkout. Its dependencies are borrowed from this environment."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import packages_distributions, requires

import pytest
import yaml

from hotseat.environment import read_environment
from tests.rooms.client import play_to_the_end, start_game
from tests.servers import ROOT, Server

DOCKERFILE = (ROOT / "Dockerfile").read_text()
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def source(tmp_path):
    """Only what the Dockerfile copies, so that a build from it checks those lines too."""
    folder = tmp_path / "source"
    folder.mkdir()
    for line in re.findall(r"^COPY (?!--from)(.+)", DOCKERFILE, re.M):
        for name in line.split()[:-1]:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    return folder


def wheel_of(source):
    run(*PIP, "wheel", *OFFLINE, ".", cwd=source)
    return next(source.glob("*.whl"))


def git_url_of(source):
    shutil.copy(ROOT / ".gitignore", source)
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run("git", *author, "commit", "--no-gpg-sign", "--message", "Test", cwd=source)
    return f"git+{source.as_uri()}"


def install(requirement, venv):
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays unseen.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    options = ["--ignore-installed", "--no-compile", *OFFLINE]
    path_only = {"PATH": os.environ["PATH"]}
    run(venv / "bin/python", *PIP[1:], "install", *options, requirement, env=path_only)


@pytest.mark.parametrize(("package", "game"), [(wheel_of, "spicify"), (git_url_of, "spicy")])
def test_an_install_serves_pages_static_files_and_a_whole_game(source, tmp_path, package, game):
    install(package(source), tmp_path / "venv")
    shutil.rmtree(source)
    server = Server(tmp_path / "server", PYTHONPATH="")
    server.command = [tmp_path / "venv/bin/hotseat"]
    where = server.manage("shell", "-c", "import decks, games; print(decks, games)")
    assert where.count(str(tmp_path / "venv")) == 2
    with server:
        seats = start_game(server.url, game)
        for path in ("/", f"/r/{seats[0].code}", "/admin/login/", "/api/v1/docs"):
            page = server.get(path)
            files = re.findall(r'(?:href|src)="(/static/[^"#]+)', page.text)
            assert {page.status_code, *(server.get(file).status_code for file in files)} == {200}
            assert files
        assert "Raumcode" in server.get("/", headers={"Accept-Language": "de"}).text
        assert play_to_the_end(seats)["result"]["winners"]


def imported_packages():
    for folder in ("platform", "games", "decks"):
        for file in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(file.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (alias.name.partition(".")[0] for alias in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    yield node.module.partition(".")[0]


def project_name(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_everything_that_the_source_imports_is_installed_with_it():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    installed = set(map(project_name, declared))
    for name in tuple(installed):
        installed |= {project_name(each) for each in requires(name) or [] if "extra" not in each}
    providers = packages_distributions()
    outside = set(imported_packages()) - sys.stdlib_module_names - {"hotseat", "games", "decks"}
    assert [
        name for name in outside if installed.isdisjoint(map(project_name, providers[name]))
    ] == []


def test_the_containers_settings_and_health_check_work(tmp_path):
    service = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["hotseat"]
    variables = dict(re.findall(r"(HOTSEAT_\w+)=(\S+)", DOCKERFILE))
    composed = service["environment"] | {"HOTSEAT_PUBLIC_URL": "https://party.test"}
    assert read_environment(variables | composed).redis_url

    variables |= {"HOTSEAT_DATA_DIR": str(tmp_path), "HOTSEAT_PUBLIC_URL": "https://party.test"}
    _, *health_check = json.loads(re.search(r"HEALTHCHECK.*\n\s*CMD (.+)", DOCKERFILE)[1])
    with Server(tmp_path, **variables) as server:
        run(
            sys.executable,
            *(part.replace("8000", str(server.port)) for part in health_check),
            env={},
        )
