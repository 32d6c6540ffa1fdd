"""Bad input is refused with its cause, and a bug of ours is never called bad input."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import snugfit
from snugfit.kinds.registry import KINDS, kind_named
from snugfit.web import reading
from snugfit.web.answering import task_for
from snugfit.web.jobs import BackgroundJob, Jobs
from snugfit.web.routes import build_site

PACKING, LITS, HOOKS, ICOSOKU = "2 L3 in 3x2", "lits-example", "hooks-11", "numbers1"


def drawn(name, **changes):
    sent = json.loads(json.dumps(reading.described(snugfit.load(name))))
    return {"kind": sent["kind"], "sketch": sent["sketch"] | changes}


def result_of(question, puzzle, **more):
    job = BackgroundJob()
    job.run(task_for({"question": question, "puzzle": puzzle, **more}))
    return job.state(0)["result"]


def damaged(value):
    """The value with one part missing or of another form, in each way."""
    yield from (None, True, -1, 1.5, "x", [], [[]], {}, {"x": 1})
    if isinstance(value, dict):
        for key in list(value)[:15]:
            yield {each: member for each, member in value.items() if each != key}
            yield from (value | {key: member} for member in damaged(value[key]))
    elif isinstance(value, list) and value:
        yield value[1:]
        yield from ([member, *value[1:]] for member in damaged(value[0]))


@pytest.mark.parametrize(
    ("name", "changes", "cause"),
    [
        (PACKING, {"grid": 3}, "sketch.grid must be text, not 3"),
        (PACKING, {"pieces": [{}]}, "sketch.pieces[0] needs 'name'"),
        (PACKING, {"cells": {"0,0": "#"}}, "a key of sketch.cells must be a cell"),
        (LITS, {"walls": [["0,0,0"]]}, "sketch.walls[0] must have 2 entries"),
        (HOOKS, {"size": "9"}, "sketch.size must be a whole number"),
        (
            HOOKS,
            {"clues": [{"spot": [0, 0, 0], "measure": "DIGIT", "value": 1, "hue": 2}]},
            "unknown key of sketch.clues[0] 'hue'",
        ),
        (ICOSOKU, {"pegs": None}, "sketch.pegs must be a list"),
    ],
)
def test_a_malformed_sketch_is_refused_with_its_cause(name, changes, cause):
    assert result_of("describe", drawn(name, **changes))["message"].startswith(cause)


@pytest.mark.parametrize(
    ("question", "puzzle", "more", "cause"),
    [
        ("solved", LITS, {}, "this question needs 'work'"),
        ("hint", LITS, {"work": {"marks": {"nowhere": "L"}}}, "a key of work.marks must be a cell"),
        ("solved", HOOKS, {"work": {"marks": {"0,0,0": []}}}, "work.marks['0,0,0'] must be"),
        ("solve", PACKING, {"keep": True, "work": {"pieces": [3]}}, "work.pieces[0] must be"),
        ("parts", {"kind": "packing", "sketch": {}}, {"name": "soma"}, "sketch needs 'grid'"),
    ],
)
def test_a_malformed_question_is_refused_with_its_cause(question, puzzle, more, cause):
    assert result_of(question, puzzle, **more)["message"].startswith(cause)


@pytest.mark.parametrize("name", [PACKING, LITS, HOOKS, ICOSOKU])
def test_no_damage_to_a_sketch_is_taken_for_a_bug(name):
    for puzzle in damaged(drawn(name)):
        assert "bug" not in result_of("describe", puzzle).get("message", ""), puzzle


@pytest.mark.parametrize("kind", [kind.name for kind in KINDS.values()])
def test_every_kind_has_a_form(kind):
    message = result_of("describe", {"kind": kind, "sketch": 3})["message"]
    assert message == "sketch must be a table, not 3"


@pytest.mark.parametrize("fault", [KeyError, IndexError, TypeError, ValueError, AttributeError])
@pytest.mark.parametrize(
    ("method", "question"),
    [("puzzle_of", "describe"), ("work_text", "hint"), ("is_solved", "solved"), ("parts", "parts")],
)
def test_a_bug_in_a_job_is_called_one(monkeypatch, method, question, fault):
    def broken(*arguments):
        raise fault("ours")

    monkeypatch.setattr(type(kind_named("packing").sketcher()), method, broken)
    result = result_of(question, drawn(PACKING), work={}, name="soma")
    assert (result["status"], result["message"]) == ("error", f"this is a bug: {fault('ours')!r}")


def test_a_bug_outside_a_job_is_called_one(monkeypatch):
    sent = []

    async def receive():
        return {"type": "http.request", "body": b"soma"}

    async def send(message):
        sent.append(message)

    monkeypatch.setattr(reading, "described", lambda problem: {}["ours"])
    scope = {"type": "http", "method": "POST", "path": "/api/read", "query_string": b""}
    # Playwright may have a loop running in this thread.
    with ThreadPoolExecutor() as pool, pytest.raises(KeyError):
        pool.submit(asyncio.run, build_site(Jobs())(scope, receive, send)).result()
    start, body = sent
    assert start["status"] == 500
    assert json.loads(body["body"])["message"] == "this is a bug: KeyError('ours')"


def test_the_page_tells_its_own_bug_from_bad_text(loner):
    loner.field("Paste a puzzle").fill("no puzzle")
    loner.press("Open")
    expect(loner.page.locator(".error").first).to_have_text(re.compile(r"^(?!This is a bug)."))
    loner.page.evaluate("crypto.getRandomValues = () => { throw 'ours'; }; null")
    loner.field("Paste a puzzle").fill("soma")
    loner.press("Open")
    loner.sees("This is a bug: ours")
