"""Keeping other sites, open in the same browser, away from the server."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from snugfit.text.source import MOST_BYTES

_JSON_OVERHEAD = 2**16
_HEADERS = [
    (b"x-frame-options", b"DENY"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-cache"),  # or old scripts would meet a new server after an upgrade
]


class Guard:
    """Refuses a foreign Host (DNS rebinding), a foreign Origin, and uploads past the limit."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {
            name + ("" if port == 80 else f":{port}") for name in ("127.0.0.1", "localhost")
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", []), *_HEADERS]
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(Headers(scope=scope))
        if refusal is None:
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await refusal(scope, receive, send)

    def _refusal(self, headers: Headers) -> PlainTextResponse | None:
        host, length = headers.get("host", "").lower(), headers.get("content-length", "0")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("This server answers only its own page.", 403)
        if "transfer-encoding" in headers or not length.isdecimal():
            return PlainTextResponse("An upload must state its length.", 411)
        if int(length) > MOST_BYTES + _JSON_OVERHEAD:
            return PlainTextResponse("The file is too large.", 413)
        return None
