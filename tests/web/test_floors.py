"""The lint that holds the browser code to the oldest supported phones and TVs."""

import re
import shutil
import subprocess

from tests.servers import ROOT

BOTH, TV, NEITHER = {"phone", "tv"}, {"tv"}, set()
SCRIPTS = {
    "[1].at(0);": TV,
    '"a".at(0);': TV,
    'JSON.parse("[]").at(0);': TV,
    "({ at(place) {} }).at(0);": NEITHER,
    "reportError(1);": TV,
    "document.body?.id;": TV,
    "document.body ?? 1;": TV,
    "document.title ||= 1;": TV,
    "class Room { #show() {} }": TV,
    "class Seat { #name = 1; }": NEITHER,
    "await 1;": TV,
    "document.body.replaceChildren();": TV,
    '"a".replaceAll("a", "b");': TV,
    "structuredClone(1);": TV,
    "Object.hasOwn({}, 1);": TV,
    "document.body.showPopover();": BOTH,
    "AbortSignal.timeout(1);": BOTH,
    "/(?<=a)b/;": BOTH,
    "/* Nothing here */ [1].flat();": NEITHER,
}
STYLES = {
    "a { height: 100dvh; }": BOTH,
    "a { --card: 40cqh; }": BOTH,
    "a { color: color-mix(in srgb, red, blue); }": BOTH,
    "a { top: calc(1px * cos(1turn)); }": BOTH,
    "a { inset: 0; }": TV,
    "a { aspect-ratio: 1; }": TV,
    "a { padding-inline: 0; }": TV,
    ":is(a, b) { top: 0; }": TV,
    "a:has(b) { top: 0; }": TV,
    "a:not(.b, .c) { top: 0; }": TV,
    "a:popover-open { top: 0; }": BOTH,
    "a { & b { top: 0; } }": BOTH,
    "@container (min-width: 1px) { a { top: 0; } }": BOTH,
    "@media (width > 1px) { a { top: 0; } }": BOTH,
    "@supports (height: 1dvh) { a { height: 1dvh; } }": NEITHER,
    "/* Not for old TVs. */ a:has(b) { top: 0; }": NEITHER,
    "/* Not for old TVs. */ a { top: 1cqh; }": BOTH,
    "a:not([hidden]) { width: min(1px, 2vw); }": NEITHER,
}
MARKUP = {'<div id="why" popover>': BOTH, '<button popovertarget="why">': BOTH, "<dialog>": NEITHER}
TV_PAGE = """{% block body_class %}tv{% endblock %}
{% static 'main.js' %}{% static 'main.css' %}{% if not tv %}{% static 'phone.js' %}{% endif %}"""


def test_each_feature_fails_for_just_the_pages_whose_floor_lacks_it(tmp_path):
    files = {
        "templates/screen.html": TV_PAGE,
        "decks/static/main.js": 'import "./tv.js";',
        "decks/static/main.css": '@import "./tv.css";',
    }
    lines = {}
    for kind, folder, cases in (
        ("js", "decks/static", SCRIPTS),
        ("css", "decks/static", STYLES),
        ("html", "templates", MARKUP),
    ):
        for page in BOTH:
            path = f"{folder}/{page}.{kind}"
            files[path] = "\n".join([*cases, "export {};" * (kind == "js")])
            lines |= {(path, str(n)): (page, case) for n, case in enumerate(cases, 1)}
    for folder in ("platform", "games", "templates", "decks/static"):
        (tmp_path / folder).mkdir(parents=True)
    for path, text in files.items():
        (tmp_path / path).write_text(text)
    shutil.copy(ROOT / "tsconfig.json", tmp_path)

    command = ["node", ROOT / "scripts/floors/check.js"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "")
    found = {case: set() for case in SCRIPTS | STYLES | MARKUP}
    for place in re.findall(r"^(\S+):(\d+):", done.stdout, re.MULTILINE):
        page, case = lines[place]
        found[case].add(page)
    assert found == SCRIPTS | STYLES | MARKUP
