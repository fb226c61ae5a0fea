"""What each address answers. Every path begins with a secret: the invitation, or a phone's token.

GET  /SECRET             the form for a name, or the phone's page
POST /INVITATION         a name, which leads to /TOKEN
GET  /TOKEN/frame?seen=  the page's next frame, or nothing after a few seconds
POST /TOKEN/tap          the value of a button
GET  /SECRET/phone.css, /SECRET/phone.js, /SECRET/icon.svg
"""

import hashlib
from functools import lru_cache
from importlib.resources import files
from urllib.parse import parse_qsl, urlsplit

import trio
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from pear_uno.errors import Refusal
from pear_uno.ui.phone.draw.page import document, frame, join_form
from pear_uno.ui.phone.phone import Phone
from pear_uno.ui.phone.seats import PhoneSeats
from pear_uno.ui.words.language import _, current_language, first_language, speaking

POLL_TIME = 5.0
MAX_BODY = 4096  # Bytes: the longest chat line, with every character escaped.
COOKIE_AGE = 365 * 24 * 3600

_FILES = {"phone.css": "text/css", "phone.js": "text/javascript", "icon.svg": "image/svg+xml"}
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        b" connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"cache-control", b"no-store"),
    (b"referrer-policy", b"same-origin"),  # With none at all, a form's Origin would be "null".
    (b"x-content-type-options", b"nosniff"),
]


class Site:
    def __init__(self, seats: PhoneSeats, origin: str, local_host: str) -> None:
        self._seats, self._origin = seats, origin
        self._hosts = {urlsplit(origin).netloc, local_host}  # Some tunnels rewrite the header.
        self._cookie = f"seat-{seats.id[:8]}"
        routes = [
            Route("/{secret}", self._page),
            Route("/{secret}", self._join, methods=["POST"]),
            Route("/{secret}/frame", self._frame),
            Route("/{secret}/tap", self._tap, methods=["POST"]),
            Route("/{secret}/{file}", self._file, middleware=[Middleware(GZipMiddleware)]),
        ]
        self._routes = Starlette(
            routes=routes,
            exception_handlers={ClientDisconnect: _gave_up},
            max_body_size=MAX_BODY,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        request = Request(scope)
        with speaking(_language(request.headers.get("accept-language", ""))):
            await (self._refusal(request) or self._routes)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> Response | None:
        """A refusal also ends the connection, so that the limit on new ones slows a guesser."""
        close = {"connection": "close"}
        is_foreign = request.method != "GET" and request.headers.get("origin") != self._origin
        if is_foreign or request.headers.get("host", "").lower() not in self._hosts:
            return Response(status_code=403, headers=close)
        secret = request.scope["path"].removeprefix("/").partition("/")[0]
        secret = secret.lower().rstrip(".")  # As it is typed, or copied from a sentence.
        owner = self._seats.owner_of(secret)
        if owner is None:
            return PlainTextResponse(_("Scan the code again."), 404, close)
        if not owner.requests.spend(trio.current_time()):
            return Response(status_code=429, headers=close)
        request.scope["connection"].owner = owner
        return None

    async def _page(self, request: Request) -> Response:
        secret = request.path_params["secret"]
        if phone := _phone(request):
            return HTMLResponse(document(secret, self._newest_frame(phone)))
        token = request.cookies.get(self._cookie, "")
        if self._seats.has_seat(token) and "another" not in request.query_params:
            return RedirectResponse(f"/{token}", 303)
        return HTMLResponse(document(secret, join_form(self._seats.own_name)))

    async def _join(self, request: Request) -> Response:
        if _phone(request):
            return Response(status_code=404)
        name = (await _fields(request)).get("name", "")
        try:
            token = await self._seats.join(name)
        except Refusal as refusal:
            form = join_form(self._seats.own_name, name, refusal.reason)
            return HTMLResponse(document(request.path_params["secret"], form), 409)
        response = RedirectResponse(f"/{token}", 303)
        is_secure = self._origin.startswith("https:")
        response.set_cookie(self._cookie, token, COOKIE_AGE, secure=is_secure, httponly=True)
        return response

    async def _frame(self, request: Request) -> Response:
        if not (phone := _phone(request)):
            return Response(status_code=404)
        phone.note_poll()
        seen = request.query_params.get("seen", "")
        with trio.move_on_after(POLL_TIME):
            while _id_of(html := self._newest_frame(phone)) == seen:
                await phone.wait_for_change()
            return HTMLResponse(html, headers={"frame-id": _id_of(html)})
        return Response(status_code=204)

    def _newest_frame(self, phone: Phone) -> str:
        return _frame(phone, self._seats.invitation, (phone.revision, current_language()))

    async def _tap(self, request: Request) -> Response:
        if not (phone := _phone(request)):
            return Response(status_code=404)
        fields = await _fields(request)
        try:
            phone.tap(fields.get("tap", ""), fields.get("stamp", ""))
        except ValueError:
            return Response(status_code=400)
        return Response(status_code=204)

    async def _file(self, request: Request) -> Response:
        if (name := request.path_params["file"]) not in _FILES:
            return Response(status_code=404)
        content = files("pear_uno.ui.phone").joinpath("static", name).read_bytes()
        return Response(content, media_type=_FILES[name])


@lru_cache(32)
def _frame(phone: Phone, invitation: str, revision: object) -> str:
    """A phone polls again as soon as it has a frame, and that is then still the newest."""
    return frame(phone, invitation)


async def _gave_up(request: Request, error: Exception) -> Response:
    """A body that never came is nothing to log."""
    return Response(status_code=400)


def _phone(request: Request) -> Phone | None:
    """None for a request that came with the invitation."""
    owner = request.scope["connection"].owner
    return owner if isinstance(owner, Phone) else None


async def _fields(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await request.body()).decode(errors="replace")))


@lru_cache(32)
def _language(header: str) -> str:
    """Browsers list them from the most wanted down."""
    return first_language(item.partition(";")[0] for item in header.split(",")[:10])


def _id_of(html: str) -> str:
    return hashlib.blake2b(html.encode(), digest_size=8).hexdigest()
