"""An answer that is encoded and compressed once, however many viewers ask for it."""

import gzip
import hashlib
import json
from typing import Self

from fastapi import Request, Response


class Prepared:
    def __init__(self, text: str, media_type: str = "application/json") -> None:
        body = text.encode(errors="replace")
        self._media_type = media_type
        self._zipped = gzip.compress(body, 3, mtime=0)
        self._tag = f'W/"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'

    @classmethod
    def of(cls, data: object) -> Self:
        return cls(json.dumps(data, separators=(",", ":"), allow_nan=False))

    def answer(self, request: Request) -> Response:
        headers = {"ETag": self._tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == self._tag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._zipped, 200, headers | {"Content-Encoding": "gzip"}, self._media_type)
        return Response(gzip.decompress(self._zipped), 200, headers, self._media_type)
