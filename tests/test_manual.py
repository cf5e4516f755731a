import re
from importlib import import_module

import pytest

from tests.servers import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
PYTHON_PAGE = (ROOT / "docs/python.md").read_text()


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", prose_of(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_in(page):
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose_of(page))


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors_in(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_anchor_resolves(page):
    assert [link for link in links_in(page) if not resolves(page, link)] == []


def test_the_readme_leads_to_every_page():
    linked = {ROOT / link.partition("#")[0] for link in links_in(README)}
    assert set(PAGES) - linked == {README}


def test_every_promised_python_name_can_be_imported():
    rows = re.findall(r"^\| `([\w.]+)` \|(.*)", PYTHON_PAGE, flags=re.MULTILINE)
    assert rows
    for path, cell in rows:
        module = import_module(path)
        names = re.findall(r"`(\w+)`", cell)
        assert [name for name in names if not hasattr(module, name)] == [], path


def test_the_python_example_runs():
    (example,) = re.findall(r"```python\n(.*?)```", PYTHON_PAGE, flags=re.DOTALL)
    exec(example, {})
