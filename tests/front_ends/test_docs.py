"""The examples in the README and the docs are run as they stand."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from running import run

import snugfit

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(*languages):
    pattern = rf"^```(?:{'|'.join(languages)})\n(.*?)^```"
    found = (
        (page, text)
        for page in PAGES
        for text in re.findall(pattern, page.read_text(), re.M | re.S)
    )
    return [pytest.param(text, id=page.name) for page, text in found]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", blocks("console"))
def test_commands(text):
    for example in text.split("$ snugfit ")[1:]:
        command, _, expected = example.partition("\n")
        output = run(*shlex.split(command)).stdout
        assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


@pytest.mark.parametrize("text", blocks("python"))
def test_python(text):
    examples = doctest.DocTestParser().get_doctest(text, {"snugfit": snugfit}, "docs", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > failed == 0


@pytest.mark.parametrize(
    "text", blocks("toml", "lits", "battleship", "statuepark", "norinori", "hooks", "dlx")
)
def test_puzzle_files(text):
    assert snugfit.loads(text).solve()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    links = re.findall(r'(?:\]\(|src=")([\w./-]+)', page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    links = re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text())
    assert [
        each for each in links if each[1] not in anchors(page.parent / (each[0] or page.name))
    ] == []


def test_the_architecture_page_names_files_that_there_are():
    named = re.findall(r"`(\w+/[\w/]*(?:\.\w+)?)`", (ROOT / "docs/architecture.md").read_text())
    paths = [path.as_posix() for folder in ("src", "tests") for path in (ROOT / folder).rglob("*")]
    missing = [name for name in named if not any(p.endswith("/" + name.rstrip("/")) for p in paths)]
    assert len(named) > 30 and missing == []
