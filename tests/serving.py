"""What serves the page to the tests, on loopback: its own server, or a host of the site's files."""

import http.client
import json
import signal
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from running import spawn

_SUBFOLDER = "/games/snugfit/"


class Server:
    def __init__(self):
        self._running = ExitStack()
        self.port = 0

    def start(self):
        """On the same port as before, if it has run before."""
        command = spawn("serve", "--port", self.port, "--no-browser")
        self.process = self._running.enter_context(command)
        self.address = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.address).port

    def stop(self):
        with self._running:
            self.process.send_signal(signal.SIGCONT)
            self.process.send_signal(signal.SIGINT)
            assert "Traceback" not in self.process.communicate(timeout=60)[1]

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def call(self, method, path, body=None):
        status, _, content = self.request(method, path, body)
        return status, json.loads(content)

    def begin(self, question, puzzle, **more):
        request = {"question": question, "puzzle": puzzle, **more}
        status, job = self.call("POST", "/api/jobs", json.dumps(request))
        assert status == 200, job
        return job

    def watch(self, job, method="GET"):
        """The server waits a moment before it says that a job is still running."""
        return self.call(method, f"/api/jobs/{job['id']}")[1]

    def ask(self, question, puzzle, **more):
        job = self.begin(question, puzzle, **more)
        while job["state"] == "running":
            job = self.watch(job)
        return job["result"]


class FileHost:
    """A plain file host, with the site in a subfolder. It notes what it is asked for."""

    def __init__(self, site):
        self.site, self.asked, self.port = Path(site), [], 0

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                host.asked.append(path)
                is_ours = path.startswith(_SUBFOLDER)
                return super().translate_path(path.removeprefix(_SUBFOLDER)) if is_ours else ""

            def log_message(self, *_):
                pass

        handler = partial(Handler, directory=self.site)
        self._server = _PatientServer(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        self.address = f"http://127.0.0.1:{self.port}{_SUBFOLDER}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class _PatientServer(ThreadingHTTPServer):
    request_queue_size = 128  # With the usual 5, a browser's sixth connection waits for a second.
