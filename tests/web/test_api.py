"""The JSON API and its guards, with no browser."""

import base64
import json
import sys
from collections import Counter
from dataclasses import replace

import pytest
from running import run, run_json

import snugfit
from snugfit import catalog
from snugfit.web import reading

ROUTES = [
    ("GET", "/"),
    ("GET", "/libraries/vue/LICENSE"),
    ("GET", "/static/scripts/main.js"),
    ("GET", "/api/kit"),
    ("POST", "/api/read"),
    ("POST", "/api/jobs"),
    ("GET", "/api/jobs/0"),
    ("DELETE", "/api/jobs/0"),
]


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_every_route_is_guarded(server, method, path):
    def status(headers):
        return server.request(method, path, headers=headers)[0]

    assert status({"Origin": server.address.rstrip("/")}) in (200, 400, 404)
    assert status({"Host": "elsewhere.invalid"}) == 403
    assert status({"Origin": "http://elsewhere.invalid"}) == 403
    assert status({"Origin": "null"}) == 403
    assert status({"Content-Length": str(10**9)}) == 413
    assert status({"Transfer-Encoding": "chunked"}) == 411


def test_files_are_never_stale_and_the_page_is_never_framed(server):
    for path in "/", "/libraries/three/three.core.js", "/static/scripts/main.js":
        status, headers, _ = server.request("GET", path)
        assert status == 200
        assert (headers["cache-control"], headers["x-frame-options"]) == ("no-cache", "DENY")
    assert "default-src 'self'" in server.request("GET", "/")[1]["content-security-policy"]


def test_no_path_is_read(server, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text("SIZE 5")
    assert server.call("POST", "/api/read", str(path))[0] == 400
    assert server.call("POST", f"/api/read?name={path}", "")[0] == 400
    for puzzle in str(path), {"text": str(path)}:
        assert server.ask("solve", puzzle)["status"] == "error"
    assert server.ask("generate", "soma", size=str(path))["status"] == "error"

    path.write_text(str(snugfit.load("lits-example").solve()))
    assert server.ask("check", "lits-example", work=path.read_text())["status"] == "completable"
    assert server.ask("check", "lits-example", work=str(path))["status"] == "error"
    for outside in "/static/../routes.py", "/static/%2e%2e/routes.py", "/libraries/../routes.py":
        assert server.request("GET", outside)[0] == 404


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "[" * 100_000,
        "{}",
        '{"question": "guess"}',
        '{"question": "count", "options": []}',
        '{"question": "count", "options": {"checkpoint": "count.db"}}',
        '{"question": "count", "options": {"threads": "many"}}',
    ],
    ids=lambda body: body[:60],
)
def test_a_bad_request_is_refused(server, body):
    status, answer = server.call("POST", "/api/jobs", body)
    assert (status, answer["status"]) == (400, "error")


@pytest.mark.parametrize(
    ("question", "puzzle", "more"),
    [
        ("solve", None, {}),
        ("solve", {"kind": "chess", "sketch": {}}, {}),
        ("solve", {"kind": "packing", "sketch": {"grid": 3}}, {}),
        ("solve", {"kind": "lits"}, {}),
        ("solve", {"text": "soma", "problem": 4}, {}),
        ("solve", "soma", {"number": 0}),
        ("count", "soma", {"options": {"threads": -1}}),
        ("check", "soma", {}),
        ("hint", "lits-example", {"work": {"marks": {"nowhere": 1}}}),
        ("solved", "soma", {"work": 3}),
        ("solve", "soma", {"keep": True}),
        ("solve", "soma", {"keep": True, "work": {"pieces": [3]}}),
        ("solve", "lits-example", {"keep": True, "work": {}}),
        ("parts", "soma", {"name": "soma"}),
        ("export", "soma", {"format": "doc"}),
        ("export", "soma", {"solution": {"pieces": []}}),
        ("generate", "soma", {"seed": "x"}),
        ("generate", "soma", {"difficulty": []}),
    ],
)
def test_a_bad_question_is_an_error_and_no_bug(server, question, puzzle, more):
    result = server.ask(question, puzzle, **more)
    assert result["status"] == "error"
    assert "bug" not in result["message"]


@pytest.mark.parametrize("question", ["solve", "count", "unique", "hint", "explain"])
def test_an_answer_has_the_keys_of_the_command(server, question):
    _, (printed,) = run_json(question, "lits-example")
    result = server.ask(question, "lits-example")
    shared = printed.keys() - {"source", "kind", "title", "seconds", "version", "method"}
    assert {key: result[key] for key in shared} == {key: printed[key] for key in shared}


def test_solutions_come_by_number_in_any_order(server):
    every = [each.to_json() for each in snugfit.load("4 I2 in 4x2").solutions()]
    for number in 2, 3, 1, 4:
        (found,) = server.ask("solve", "4 I2 in 4x2", number=number)["solutions"]
        assert found == json.loads(json.dumps(every[number - 1]))
    assert "That is all" in server.ask("solve", "4 I2 in 4x2", number=5)["lines"][0]


def test_a_job_shows_progress_and_is_cancelled(server):
    job = server.begin("count", "one-sided-pentominoes-9x10", options={"threads": 1})
    while not job["progress"]["fraction"]:
        job = server.watch(job)
    assert job["progress"]["seconds_left"] > 0
    while job["state"] == "running":
        job = server.watch(job, "DELETE")
    assert job["result"]["status"] == "stopped"


@pytest.mark.parametrize("question", ["export", "booklet", "explanation"])
def test_files(server, question):
    result = server.ask(question, "lits-example", format="pdf")
    assert base64.b64decode(result["base64"]).startswith(b"%PDF")


def test_text_comes_back_as_it_was_sent(server):
    title = "<b>é & \\ 'x'</b>"
    _, opened = server.call("POST", "/api/read", f"# {title}\r\nSIZE 4\r\n".encode("utf-16"))
    assert opened["problems"][0]["title"] == title


@pytest.mark.parametrize("name", catalog.names())
def test_a_built_in_puzzle_survives_its_sketch(name):
    assert_survives(snugfit.load(name))


def test_burrtools_files_survive_their_sketches(data):
    for path in sorted(data.glob("burrtools/*.xmpuzzle")):
        for puzzle in snugfit.load_all(path):
            assert_survives(puzzle)


def assert_survives(puzzle):
    sent = json.loads(json.dumps(reading.described(puzzle)))
    returned = reading.puzzle_in(sent)
    if puzzle.kind == "hooks":  # whose regions come last
        assert Counter(returned.clues) == Counter(puzzle.clues)
        returned = replace(returned, clues=puzzle.clues)
    assert returned == puzzle


def test_a_busy_port_is_bad_usage(server):
    result = run("serve", "--port", server.port, "--no-browser")
    assert (result.exit_code, "choose another" in result.stderr) == (2, True)


def test_a_missing_extra_is_one_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    monkeypatch.delitem(sys.modules, "snugfit.web.server", raising=False)
    result = run("serve", "--port", 0, "--no-browser")
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert "snugfit[web]" in result.stderr


def test_alike_pieces_are_merged(server):
    puzzle = 'target = "3x2"\n[pieces]\nA = "I3"\nB = "I3"'
    assert server.ask(question="count", puzzle=puzzle)["total"] == 1
    verdict = server.ask(question="unique", puzzle=puzzle, options={"up_to": "none"})
    assert verdict["status"] == "unique"
    exported = server.ask(question="export", puzzle=puzzle, solution=verdict["solutions"][0])
    assert exported["status"] == "exported"
