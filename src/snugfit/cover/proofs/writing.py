"""Writing a formula, its refutation, and the text that explains both."""

import textwrap
from collections.abc import Iterable, Iterator
from pathlib import Path

from pysat.solvers import Glucose4

from snugfit.core.errors import Failure, Stopped
from snugfit.core.files import write_error, write_file
from snugfit.core.search import Search, log
from snugfit.core.version import VERSION
from snugfit.cover.proofs.clauses import Claim, Clause, Section, last_variable, sections_of
from snugfit.text.styled import printable
from snugfit.text.wording import plural

# Clause learning cannot count, so it may never end on what a colouring settles at once.
_CONFLICTS_BESIDE_AN_ARGUMENT = 100_000


def write_proof(claim: Claim, folder: Path, search: Search) -> None:
    try:
        sections = sections_of(claim, search)
        clauses = [clause for section in sections for clause in section.clauses]
        proof = _refutation(clauses, bool(claim.argument), search)
    except Stopped as stopped:
        verdict = "the solution is unique" if claim.excluded else "there is no solution"
        stopped.add_note(f"the search found that {verdict}, but the proof was not finished")
        raise
    try:
        folder.mkdir(exist_ok=True)
        (folder / "proof.drat").unlink(missing_ok=True)  # it is another formula's
    except OSError as error:
        raise write_error(folder, error) from None
    formula = [f"p cnf {last_variable(claim, clauses)} {len(clauses)}", *map(_line, clauses)]
    _write(folder / "formula.cnf", formula)
    _write(folder / "README.txt", _explanation(claim, sections, proof is not None))
    if proof is None:
        log.warning("no DRAT proof was found soon, so README.txt has the argument alone")
    else:
        _write(folder / "proof.drat", proof)


def _refutation(clauses: list[Clause], may_give_up: bool, search: Search) -> list[str] | None:
    """The clauses that the solver learns, up to the empty one."""
    with Glucose4(with_proof=True) as solver:
        solver.append_formula(search.watching(clauses))
        solver.interrupt()  # so that it pauses at every restart
        while (has_model := solver.solve_limited(expect_interrupt=True)) is None:
            search.stop_if_due()
            if may_give_up and solver.accum_stats()["conflicts"] > _CONFLICTS_BESIDE_AN_ARGUMENT:
                return None
        if has_model:
            raise Failure("this is a bug: the formula has a solution that the search did not find")
        # Deletions only save a checker time, and not every checker reads them.
        return [*(line for line in solver.get_proof() if line[0] not in "d0"), "0"]


def _line(clause: Clause) -> str:
    return " ".join(map(str, [*clause, 0]))


def _write(path: Path, lines: Iterable[str]) -> None:
    write_file(path, "".join(f"{printable(line)}\n" for line in lines).encode())


def _explanation(claim: Claim, sections: list[Section], has_proof: bool) -> Iterator[str]:
    for paragraph in _paragraphs(claim, has_proof):
        yield from [*textwrap.wrap(paragraph, 96), ""]
    for number, solution in enumerate(claim.excluded, 1):
        variables = " ".join(str(option + 1) for option in sorted(solution))
        yield f"Solution {number} has the variables {variables}"
    yield from [""] * bool(claim.excluded)
    yield "The lines of formula.cnf say that:"
    first = 2
    for meaning, clauses in sections:
        if clauses:
            last = first + len(clauses) - 1
            yield f"  {first if first == last else f'{first} to {last}'}: {meaning}"
            first = last + 1
    yield from [
        "",
        "Each variable is true if this option is chosen. Any others only serve the clauses above:",
    ]
    yield from (f"  {n}: {option.meaning}" for n, option in enumerate(claim.options, 1))


def _paragraphs(claim: Claim, has_proof: bool) -> Iterator[str]:
    others = (
        f"but the {plural(len(claim.excluded), 'solution')} below" if claim.excluded else "at all"
    )
    yield f"{claim.title or 'This puzzle'} has no solution {others}."
    if claim.argument:
        yield f"An argument to check by hand: {claim.argument}."
    if has_proof:
        yield (
            "proof.drat is a DRAT proof that no choice of values satisfies formula.cnf. To replay"
            " it with a verified checker, run `pip install drup`, and then in this folder:"
        )
        yield "    python -m drup.cli formula.cnf proof.drat"
    else:
        yield "formula.cnf states the puzzle, but no DRAT proof of it was found."
    yield (
        "No checker can tell that the formula is the puzzle. So see that the options below are all"
        " that there are, and that the clauses say what is listed. Two options clash if both"
        " use what only one may. A bound that the cells already imply is left out, which can only"
        " allow more solutions. No symmetry is used, and nothing is said of how pieces get in."
    )
    if claim.excluded:
        yield (
            "Nor does the proof show that the excluded solutions are valid or, if there are"
            " several, that they are images of each other. Each passed snugfit's own checker."
        )
    yield f"Written by snugfit {VERSION}, with the SAT solver Glucose 4."
