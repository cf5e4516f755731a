"""Markdown: the items of its lists and the rows of its tables, under their headings."""

import re

from markdown_it import MarkdownIt

from decks.files import limits
from decks.files.headers import fold, is_kind
from decks.files.tables import Origin, Row, Table, filled_rows, quoted

SIGN = re.compile(r"^#{1,6} \S.*\n(?:.*\n){0,8}? *(?:[-*+] |\d+[.)] |\|)", re.MULTILINE)
NOT_CARDS = {
    *("rules", "howtoplay", "instructions", "contents", "tableofcontents", "setup"),
    *("licence", "license", "credits", "contributing", "about", "notes"),
}
FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n)+---\n")
BLOCKS = (
    MarkdownIt("commonmark", {"html": False, "maxNesting": 100}).enable("table").disable("inline")
)
INLINE = MarkdownIt("commonmark", {"html": False})
# A label, in bold or before a list of its own, ranks below every real heading.
LABEL = 7


def read(text: str) -> list[Table]:
    limits.require_size(limits.MAX_MARKUP_BYTES, len(text), " for Markdown")
    limits.require_at_most(limits.MAX_ROWS, text.count("\n"), "rows")
    tokens = BLOCKS.parse(FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text))
    has_title = sum(token.tag == "h1" for token in tokens) == 2
    items, prose = Table([], header=Row(0, ["text"])), Table([], header=Row(0, ["text"]))
    tables: list[Table] = []
    headings: dict[int, str] = {}
    skipped: dict[str, None] = {}
    for place, token in enumerate(tokens):
        limits.require_at_most(limits.MAX_NESTING * 2, token.level, "levels of nesting")
        line = token.map[0] + 1 if token.map else 0
        if token.type == "table_open":
            tables.append(Table([]))
        elif token.type == "tr_open":
            limits.require_at_most(limits.MAX_SHEETS, len(tables), "tables")
            tables[-1].origins[line] = _origin(headings, has_title)
            tables[-1].rows.append(Row(line, []))
        elif token.type in ("fence", "code_block"):
            items.warnings.append(f"The block of code at line {line} was ignored.")
        if token.type != "inline":
            continue
        opener, words = tokens[place - 1], _plain(token.content)
        is_item = tokens[place - 2].type == "list_item_open"
        after = tokens[place + 2].type if place + 2 < len(tokens) else ""
        is_label = words.endswith(":") or re.fullmatch(r"\*\*[^*]+\*\*:?", token.content)
        if opener.tag in ("th", "td"):
            number, cells = tables[-1].rows[-1]
            tables[-1].rows[-1] = Row(number, [*cells, words])
        elif opener.type == "heading_open" or (is_label and after.endswith("list_open")):
            rank = int(opener.tag[1]) if opener.type == "heading_open" else LABEL
            headings = {r: name for r, name in headings.items() if r < rank}
            headings[rank] = words.rstrip(":")
        elif aside := next((n for n in headings.values() if fold(n) in NOT_CARDS), None):
            skipped[aside] = None
        else:
            table = items if is_item else prose
            for number, part in enumerate([words] if is_item else words.split("\n"), line):
                table.rows += filled_rows([[part.replace("\n", " ")]], number)
                table.origins[number] = _origin(headings, has_title)
    if not (items.rows or tables):
        items.rows, items.origins = prose.rows, prose.origins
    elif prose.rows:
        lines = ", ".join(str(row.number) for row in prose.rows[:10])
        items.warnings.append(f"Text outside lists and tables was ignored, as at line {lines}.")
    items.warnings += [f"The section {quoted(name)} was ignored." for name in skipped]
    return [items, *tables]


def _origin(headings: dict[int, str], has_title: bool) -> Origin:
    names = [name for rank, name in headings.items() if rank > has_title and not is_kind(name)]
    return Origin(tuple(headings.values()), " · ".join(names))


def _plain(source: str) -> str:
    source = re.sub(r"^\[[ xX]\] ", "", source)
    if len(source) > 2000 or not re.search(r"[*_`\[&\\]", source):
        return source.strip()
    parts = INLINE.parseInline(source)[0].children or []
    return "".join("\n" if part.tag == "br" else part.content for part in parts).strip()
