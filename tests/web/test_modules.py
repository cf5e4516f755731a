"""The type check follows an import on disk, but a browser follows its URL."""

import posixpath
import re
from pathlib import Path

from django.contrib.staticfiles import finders

IMPORT = re.compile(r'(?:from |import ?\(?)"(\.[^"]+)"')
COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)


def test_every_import_is_served():
    imports = [
        posixpath.normpath(posixpath.join(Path(name).parent.as_posix(), target))
        for finder in finders.get_finders()
        for name, storage in finder.list(["admin", "ninja"])
        if name.endswith(".js")
        for target in IMPORT.findall(COMMENT.sub("", Path(storage.path(name)).read_text("utf-8")))
    ]
    assert "web/js/dom.js" in imports
    assert [url for url in imports if url.startswith("..") or not finders.find(url)] == []
