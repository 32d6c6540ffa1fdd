"""Telling which kind of puzzle a text is. No kind is the fallback."""

import re
from collections.abc import Iterable

from snugfit.kinds.kind import Kind
from snugfit.kinds.registry import KINDS
from snugfit.text.evidence import Evidence
from snugfit.text.source import Source
from snugfit.text.spreadsheets import refuse_error_cells

# What people often bring that no kind reads, by how it starts.
_FOREIGN = (
    (r"\S*penpa\S*\s*\Z", "a Penpa+ address"),
    (r"<?https?://\S+\s*\Z", "an address, but not one of puzz.link's"),
    (r'\{\s*["}]', "JSON, which is only for solutions"),
    (r"<\w", "markup, but not BurrTools'"),
    (r"(?m:#.*\s+)*D:\w+=", "a definition for Matthew Busche's polycube"),
)


def kind_of_text(source: Source) -> Kind:
    claims = {kind.name: kind.recognises(source) for kind in KINDS.values()}
    surest = max(claims.values())
    claimants = [kind for kind in KINDS.values() if claims[kind.name] == surest]
    for kind in KINDS.values() if surest < Evidence.SIGNATURE else ():
        if cause := kind.refusal(source):
            raise source.error(cause)
    if surest == Evidence.NONE or len(claimants) > 1:
        refuse_error_cells(source)  # which may be why no one kind claims it
    if surest == Evidence.NONE or (surest == Evidence.RESEMBLANCE and foreign_format(source.text)):
        line = source.head[0].number if source.head else None
        raise source.error(_not_a_puzzle(source.text), line)
    if len(claimants) > 1:
        labels = " or ".join(kind.label for kind in claimants)
        flags = " or ".join(f"--kind {kind.name}" for kind in claimants)
        advice = f"say which with {flags}{_in_the_text(claimants)}"
        raise source.error(f"this is ambiguous: it could be {labels}; {advice}")
    return claimants[0]


def foreign_format(text: str) -> str | None:
    start = text[:5_000].lstrip()
    return next((name for sign, name in _FOREIGN if re.match(sign, start, re.IGNORECASE)), None)


def _not_a_puzzle(text: str) -> str:
    foreign = foreign_format(text)
    what = f"this is {foreign}, and so" if foreign else "this is"
    formats = "; ".join(f"{kind.label} as {' or '.join(kind.reads)}" for kind in KINDS.values())
    return (
        f"{what} in no format that snugfit reads. Those are: {formats}. "
        f"If it is meant as one of them, --kind {'|'.join(KINDS)} will say what is wrong with it"
        f"{_in_the_text([KINDS['lits']])}"  # A cover's line does not help one that has a mistake.
    )


def _in_the_text(kinds: Iterable[Kind]) -> str:
    """Advice that can be followed on the page too."""
    return "".join(f". Or {kind.telling}" for kind in kinds if kind.telling)
