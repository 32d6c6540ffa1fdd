"""Serving the page on the loopback address, and nowhere else."""

import socket
import threading
import webbrowser
from collections.abc import Callable

import uvicorn

from snugfit.core.errors import InputError
from snugfit.web.guard import Guard
from snugfit.web.jobs import Jobs
from snugfit.web.routes import build_site


def serve(port: int, open_browser: bool, announce: Callable[[str], object]) -> None:
    jobs = Jobs()
    site = build_site(jobs)
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise InputError(f"cannot use port {port}: {cause}; choose another with --port") from None
    port = listener.getsockname()[1]
    address = f"http://127.0.0.1:{port}/"
    announce(address)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    config = uvicorn.Config(
        Guard(site, port), log_level="warning", ws="none", timeout_graceful_shutdown=1
    )
    try:
        uvicorn.Server(config).run([listener])
    finally:
        jobs.cancel_all()
