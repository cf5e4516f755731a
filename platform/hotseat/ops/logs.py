"""Log lines, as text or JSON, with no token, link secret, hand or limit in them."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

from django.db import InterfaceError, OperationalError

SECRETS = re.compile(
    r"(\bhs[a-z]_|Bearer |/accounts/(?:setup|password)/|://[^/@\s:]*:(?=\S{0,200}@))[^\s@]+"
)
# Any other exception may quote the value that it tripped over, which could be a hand or a limit.
ERRORS_THAT_QUOTE_NO_DATA = (OSError, ImportError, OperationalError, InterfaceError)
WITHHELD = "(text withheld; HOTSEAT_LOG_ERROR_TEXT=on shows it)"


class LogFormatter(logging.Formatter):
    def __init__(self, *, as_json: bool, error_text: bool) -> None:
        super().__init__()
        self.as_json = as_json
        self.error_text = error_text

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": redact(record.getMessage()),
        }
        if record.exc_info and record.exc_info[1]:
            entry["error"] = redact(self._describe(record.exc_info[1]))
        if self.as_json:
            return json.dumps(entry)
        line = "{time} {level} {logger}[{pid}] {message}".format_map(entry)
        return f"{line}\n{entry['error']}" if "error" in entry else line

    def _describe(self, error: BaseException) -> str:
        if self.error_text:
            return "".join(traceback.format_exception(error)).rstrip()
        frames = "".join(traceback.format_tb(error.__traceback__))
        text = error if isinstance(error, ERRORS_THAT_QUOTE_NO_DATA) else WITHHELD
        return f"Traceback (most recent call last):\n{frames}{type(error).__name__}: {text}"


def redact(text: str) -> str:
    return SECRETS.sub(r"\1[hidden]", text)
