"""The page's files, and the JSON API that docs/reference/web-page.md describes."""

import json
import mimetypes
from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from snugfit.core.errors import InputError
from snugfit.web import catalogue, reading
from snugfit.web.answering import task_for
from snugfit.web.jobs import Jobs
from snugfit.web.messages import error_answer
from snugfit.web.page import LIBRARIES, STATIC, policy_for

# Windows' registry often has these wrong.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_WAIT_SECONDS = 0.4  # for a job to end, so that a quick one needs no second request


def build_site(jobs: Jobs) -> Starlette:
    page = (STATIC / "index.html").read_text("utf-8")
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)

    async def front(request: Request) -> Response:
        return HTMLResponse(page, headers={"content-security-policy": policy_for(page)})

    async def read(request: Request) -> Response:
        name = request.query_params.get("name")
        return await _as_json(partial(reading.opened, await request.body(), name))

    async def start(request: Request) -> Response:
        task = await run_in_threadpool(task_for, _json_in(await request.body()))
        return await _as_json(partial(jobs.start(task).state, _WAIT_SECONDS))

    async def watch(request: Request) -> Response:
        if not (job := jobs.find(request.path_params["id"])):
            raise HTTPException(404, "there is no such job")
        if request.method == "DELETE":
            job.cancel.set()
        return await _as_json(partial(job.state, _WAIT_SECONDS))

    async def kit(request: Request) -> Response:
        return await _as_json(catalogue.kit)

    routes = [
        Route("/", front),
        Mount("/libraries", StaticFiles(directory=LIBRARIES)),
        Mount("/static", StaticFiles(directory=STATIC)),
        Route("/api/kit", kit),
        Route("/api/read", read, methods=["POST"]),
        Route("/api/jobs", start, methods=["POST"]),
        Route("/api/jobs/{id}", watch, methods=["GET", "DELETE"]),
    ]
    handlers = dict.fromkeys((InputError, HTTPException, Exception), _on_error)
    return Starlette(routes=routes, exception_handlers=handlers)


async def _as_json(produce: Callable[[], object]) -> Response:
    return await run_in_threadpool(lambda: _json_response(produce()))


def _json_response(values: object, status: int = 200) -> Response:
    """Answer in ASCII, which unlike UTF-8 can carry any string that a request held."""
    return Response(json.dumps(values), status, media_type="application/json")


def _json_in(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not JSON: {error}") from None


async def _on_error(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json_response({"status": "error", "message": error.detail}, error.status_code)
    return _json_response(error_answer(error), 400 if isinstance(error, InputError) else 500)
