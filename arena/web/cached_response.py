"""A response that is encoded and compressed once, however many viewers ask for it."""

import gzip
import hashlib
import json
from typing import Self

from fastapi import Request, Response


class CachedResponse:
    def __init__(self, text: str, media_type: str = "application/json") -> None:
        body = text.encode(errors="replace")
        self._media_type = media_type
        self._gzipped = gzip.compress(body, 3, mtime=0)
        self._etag = f'W/"{hashlib.blake2b(body, digest_size=12).hexdigest()}"'

    @classmethod
    def of_json(cls, data: object) -> Self:
        return cls(json.dumps(data, separators=(",", ":"), allow_nan=False))

    def respond(self, request: Request) -> Response:
        headers = {"ETag": self._etag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
        if request.headers.get("if-none-match") == self._etag:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(self._gzipped, 200, headers | {"Content-Encoding": "gzip"}, self._media_type)
        return Response(gzip.decompress(self._gzipped), 200, headers, self._media_type)
