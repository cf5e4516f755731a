"""Import, export and print over HTTP."""

from typing import Any, Literal
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Field, Query, Router, Schema

from decks import access
from decks.files import services
from decks.files.corrections import parse_options
from decks.files.downloads import MEDIA_TYPES, download
from decks.files.limits import MAX_BYTES, MAX_ROWS
from decks.files.report import Reading
from decks.files.writing import FORMATS, record_of
from decks.models import Deck
from decks.printing.services import print_deck
from decks.roles import caller_of
from games.content import Heat, Partner, Pick
from games.refusals import Malformed

router = Router(tags=["deck files"])

Ending = Literal["csv", "tsv", "xlsx", "json"]
NAMES_BY_TYPE = {kind.media_type.partition(";")[0]: f"deck.{end}" for end, kind in FORMATS.items()}
NAMES_BY_TYPE |= {"text/markdown": "deck.md", "application/yaml": "deck.yaml"}
BINARY = {"schema": {"type": "string", "format": "binary"}}
UPLOAD = {"schema": {"type": "object", "properties": {"file": BINARY["schema"]}}}
TAKES_FILE = {
    "requestBody": {
        "description": "The file itself, or a form with the field `file`.",
        "content": {"application/octet-stream": BINARY, "multipart/form-data": UPLOAD},
    }
}


def gives_file(*endings: str) -> dict[str, Any]:
    content = {MEDIA_TYPES[ending]: BINARY for ending in endings}
    return {"responses": {200: {"description": "The file.", "content": content}}}


class ReadingOptions(Schema):
    format: Ending | Literal["txt", "md", "yaml", "ods", "xls"] | None = Field(
        None, description="By default it is detected."
    )
    encoding: str = Field("", max_length=40)
    header_row: int | None = Field(None, ge=0, le=MAX_ROWS, description="0 for no header.")
    column: list[str] = Field([], max_length=200, description="NAME=FIELD, by header or letter.")
    heat: list[str] = Field([], max_length=50, description="WORD=cold or WORD=hot.")
    set_heat: list[str] = Field([], max_length=200, description="SET=cold or SET=hot.")
    placeholder: list[str] = Field(
        [], max_length=50, description="SPELLING=drawer, partner, place or keep."
    )


class ImportOptions(ReadingOptions):
    replace: bool = Field(False, description="Remove the cards that the file does not hold.")
    dry_run: bool = Field(False, description="Answer what would change, and store nothing.")
    draft_revision: int | None = Field(None, description="Refuse if the draft has changed since.")


class PrintOptions(Schema):
    paper: Literal["a4", "letter"] = "a4"
    set: list[str] = Field([], max_length=200, description="By default, every set.")
    teams: bool = Field(True, description="A copy for each team, and the modifier cards.")
    backs: bool = True
    language: str = Field("", max_length=12, description="By default, the deck's own.")
    version: int | None = Field(None, ge=1, le=10**9)


class FileCard(Schema):
    set: str
    heat: Heat
    text: str
    penalty_text: str
    reward: int
    refusal: int
    penalty: int
    partner: Partner
    pick: Pick
    clothes: int
    topics: list[str]
    seconds: int | None
    reviewed: bool
    translations: dict[str, dict[str, str]] = {}


class CheckedFile(Schema):
    cards: list[FileCard]
    warnings: list[str]


class ImportedFile(Schema):
    added: int
    changed: int
    removed: int
    unchanged: int
    warnings: list[str]


@router.post("/deck-files/check", response=CheckedFile, openapi_extra=TAKES_FILE)
def check_file(request: HttpRequest, options: Query[ReadingOptions]) -> JsonResponse:
    """Read a deck file, and store nothing."""
    reading = _read(request, options)
    services.require_sound(reading)
    # Validating 50,000 cards against the schema again would stall live rooms for seconds.
    cards = [record_of(entry) for entry in reading.entries]
    return JsonResponse({"cards": cards, "warnings": reading.warnings})


@router.post("/decks/{slug}/import", response=ImportedFile, openapi_extra=TAKES_FILE)
def import_file(request: HttpRequest, slug: str, options: Query[ImportOptions]) -> dict[str, Any]:
    """Merge a file into the draft: all of it, or nothing."""
    user = caller_of(request).require_account()
    deck = access.editable_deck(user, slug)
    reading = _read(request, options, deck, options.replace)
    counts = services.import_cards(
        user=user,
        deck=deck,
        reading=reading,
        replace=options.replace,
        dry_run=options.dry_run,
        seen=options.draft_revision,
    )
    return {**counts, "warnings": reading.warnings}


@router.get("/decks/{slug}/export", response={200: None}, openapi_extra=gives_file(*FORMATS))
def export_file(
    request: HttpRequest,
    slug: str,
    format: Ending = "json",
    version: int | None = Query(None, ge=1, le=10**9),  # type: ignore[type-arg]
) -> HttpResponse:
    """The draft for editors, and the public version for everyone else."""
    user = caller_of(request).require_account()
    deck = access.visible_deck(user, slug)
    data = services.export_deck(user=user, deck=deck, ending=format, version=version)
    return download(deck, format, data)


@router.get("/decks/{slug}/print", response={200: None}, openapi_extra=gives_file("pdf"))
def print_file(request: HttpRequest, slug: str, options: Query[PrintOptions]) -> HttpResponse:
    """A print-and-play PDF. `X-Hotseat-Warning`, percent-encoded, names what no font can print."""
    user = caller_of(request).require_account()
    deck = access.visible_deck(user, slug)
    pdf, warning = print_deck(
        user=user,
        deck=deck,
        version=options.version,
        set_names=options.set,
        paper=options.paper,
        for_teams=options.teams,
        backs=options.backs,
        language=options.language,
    )
    response = download(deck, "pdf", pdf)
    if warning:
        response["X-Hotseat-Warning"] = quote(warning, safe=" ,:()")
    return response


def _read(
    request: HttpRequest, options: ReadingOptions, deck: Deck | None = None, replace: bool = False
) -> Reading:
    user = caller_of(request).require_account()
    data, name = _content(request)
    return services.read_file(
        user=user,
        data=data,
        deck=deck,
        replace=replace,
        filename=f"deck.{options.format}" if options.format else name,
        options=parse_options(
            encoding=options.encoding,
            header_row=options.header_row,
            columns=options.column,
            heats=options.heat,
            set_heats=options.set_heat,
            placeholders=options.placeholder,
        ),
    )


def _content(request: HttpRequest) -> tuple[bytes, str]:
    """The bytes, and a name that tells their format if the client did."""
    if request.content_type != "multipart/form-data":
        return request.read(MAX_BYTES + 1), NAMES_BY_TYPE.get(request.content_type or "", "")
    if not (upload := request.FILES.get("file")):
        raise Malformed("malformed", "The form has no field called file.")
    return upload.read(MAX_BYTES + 1), upload.name or ""
