"""The page's server, started by the tests on loopback, and its JSON API."""

import http.client
import json
import signal
from contextlib import ExitStack
from urllib.parse import urlsplit

from running import spawn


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
