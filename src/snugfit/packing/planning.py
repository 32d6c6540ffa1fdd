"""Every question about a packing's solutions is planned, and then run by one pipeline.

A source gives fillings, a filter keeps those that can be put together, and a reducer lists or
counts them. All three work on jobs, so threads, time limits, checkpoints and clusters apply to all.
"""

import math
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random

from snugfit.core.errors import Failure, InputError, Stopped
from snugfit.core.questions import Count, Solve, UpTo
from snugfit.core.results import Estimate
from snugfit.core.search import Search, fresh_seed, log
from snugfit.cover.pipeline.counting import Counting, Term, tallies_named
from snugfit.cover.pipeline.drawing import WeightedList, draws
from snugfit.cover.pipeline.estimate import estimate_of
from snugfit.cover.pipeline.journal import write_all
from snugfit.cover.pipeline.listing import Listing, found_by
from snugfit.interlock.assemble import assembly
from snugfit.kernels.cover.engine import Branch
from snugfit.kernels.cover.problem import Selection
from snugfit.kernels.cover.select import SLICE, method_for
from snugfit.kinds.asking import ANY_SOLUTION, checked
from snugfit.packing.check.rules import Checker
from snugfit.packing.counts import PackingCounts
from snugfit.packing.model import Packing, PackingSolution
from snugfit.packing.search import reducing
from snugfit.packing.search.burnside import burnside_terms
from snugfit.packing.search.encode import FEW_HOLES
from snugfit.packing.search.first_solutions import FirstSolutions
from snugfit.packing.search.identity import identity_of
from snugfit.packing.search.plan import Plan, Reducer
from snugfit.packing.search.proofs import impossibility
from snugfit.packing.search.subsets import Subsets, pieces_in
from snugfit.packing.search.work import PackingWork
from snugfit.packing.sequences.sequence import total_of_long_strip
from snugfit.runs.jobs import Key
from snugfit.runs.schedule import require_cluster
from snugfit.runs.tasks import run_to_end

_WRITING_SECONDS = 2  # past the time limit, to write the solutions that have been found
_MOST_LOCKED = 30  # random draws in a row, after which those that assemble are listed instead
_DRAWN_SOLUTIONS_TOO_MANY = "these solutions are too many to list, and too rare to draw at random"


def plan_for(puzzle: Packing, question: Solve | Count) -> Plan:
    if isinstance(question, Count):
        reducer = Reducer.COUNT_BY_PIECES if question.by else Reducer.COUNT
        return Plan(question.symmetric, puzzle.moves, reducer)
    if question.hardest:
        moves = "slides" if puzzle.moves == "none" else puzzle.moves
        return Plan(question.symmetric, moves, Reducer.HARDEST)
    return Plan(question.symmetric, puzzle.moves, Reducer.DRAW if question.random else Reducer.LIST)


def solutions(
    puzzle: Packing, search: Search, question: Solve = ANY_SOLUTION
) -> Generator[PackingSolution]:
    require_cluster(search)
    pipeline = Pipeline(puzzle, plan_for(puzzle, question), search)
    if pipeline.is_impossible:
        return
    if question.random:
        seed = fresh_seed() if question.seed is None else question.seed
        drawn = pipeline.drawn(question.up_to or "none", Random(seed))
        yield from (replace(solution, seed=seed) for solution in drawn)
    elif question.hardest:
        yield from pipeline.from_the_hardest(question.up_to or "symmetry")
    else:
        yield from pipeline.listed(question.up_to or "symmetry")


def save_solutions(
    puzzle: Packing, search: Search, question: Solve, path: Path, force: bool
) -> int:
    # Saved checkpoints number the options with the holes among them, however many.
    pipeline = Pipeline(puzzle, plan_for(puzzle, question), search, most_holes=math.inf)
    up_to, checker = question.up_to or "symmetry", Checker(puzzle)
    limit = None if search.timeout is None else search.timeout + _WRITING_SECONDS
    writing = Search(limit, began=search.began)

    def decode(found: Selection) -> list[PackingSolution]:
        members = pipeline.members(found, up_to)
        return [checked(pipeline.shown(member, writing), checker) for member in members]

    return write_all(puzzle, pipeline.listing("list", up_to), decode, path, force, search)


def count(puzzle: Packing, search: Search, question: Count) -> PackingCounts:
    pipeline = Pipeline(puzzle, plan_for(puzzle, question), search)
    # The rows need these, and a resumed count that is stopped would have no time to work them out.
    if question.by and search.checkpoint and not pipeline.is_impossible:
        _ = pipeline.subsets
    try:
        tallies = run_to_end(pipeline.counting, search)
    except Stopped as stopped:
        stopped.best = pipeline.rows_so_far(stopped.best) if question.by and stopped.best else None
        raise
    except InputError as error:
        if puzzle.opening and puzzle.moves != "none" and "belongs to another" in error.cause:
            error.add_note("if it counted every filling of this container, set the moves to none")
        raise
    return pipeline.counts(tallies)


def write_proof(
    puzzle: Packing, excluded: Sequence[PackingSolution], folder: Path, search: Search
) -> None:
    from snugfit.cover.proofs.writing import write_proof  # python-sat
    from snugfit.packing.search.claims import claim_of

    write_proof(claim_of(puzzle, excluded, search), folder, search)


def estimate(puzzle: Packing, search: Search, question: Count) -> Estimate:
    pipeline = Pipeline(puzzle, plan_for(puzzle, question), search)
    return estimate_of(pipeline.counting, pipeline.measures, search)


class Pipeline:
    def __init__(
        self, puzzle: Packing, plan: Plan, search: Search, most_holes: float = FEW_HOLES
    ) -> None:
        log.info("%s", plan)
        self._puzzle, self._plan, self._search = puzzle.with_moves(plan.filter), plan, search
        self._work = PackingWork(self._puzzle, plan, search, most_holes)

    @cached_property
    def is_impossible(self) -> bool:
        if argument := impossibility(self._work.encoding, self._search):
            self._search.note_method("ruled out by a counting argument")
        return bool(argument)

    # The source

    def _terms(self) -> Iterator[Term]:
        if self.is_impossible:
            return
        cover = self._work.encoding.cover
        log.info("%d items, %d placements", cover.item_count, cover.option_count)
        if self._plan.is_symmetric:
            yield from (Term(fold.cover, {}) for fold in self._work.folds)
        elif self._plan.reducer is Reducer.COUNT and self._puzzle.wrap and self._has_one_at_most():
            yield Term(cover, dict.fromkeys(("total", "up_to_rotation", "up_to_symmetry"), 1))
        elif self._plan.reducer is Reducer.COUNT:
            terms = burnside_terms(self._work.symmetries)
            yield next(terms)._replace(known=total_of_long_strip(self._puzzle, self._search))
            yield from terms
        elif self._plan.reducer is Reducer.COUNT_BY_PIECES:
            yield from self.subsets.terms()
        else:
            yield Term(cover, {}, self._work.classes.group)

    def _has_one_at_most(self) -> bool:
        """Whether a moment's search shows that symmetries, of which a torus has many, are moot."""
        engine = self._search.interruptibly(
            lambda: method_for(self._work.encoding.cover).new_engine()
        )
        engine.start(Branch())
        return engine.advance(SLICE) <= 1 and engine.finished

    def _identity(self, *purpose: object) -> object:
        """The plan's name in a checkpoint. Any change orphans those that users have saved."""
        plan, own = self._plan, identity_of(self._puzzle)
        identity = [*purpose, own]
        if plan.is_filtered:
            groups = [piece.groups for piece in self._puzzle.pieces]
            moves = "turns" if plan.filter == "turns" else "assemble"
            identity = [moves, [*purpose, [own, groups]]]
        return ["symmetric", identity] if plan.is_symmetric else identity

    # Listing

    def listing(self, *purpose: object) -> Listing:
        return Listing(self._terms, lambda: self._identity(*purpose), self._work)

    def members(self, found: Selection, up_to: UpTo) -> Iterator[Selection]:
        """The solutions to show for `found`: its class if it represents that, and else none."""
        return self._work.classes.members(found, up_to) if self._work.leads(found) else iter(())

    def solution(self, options: Selection, search: Search | None = None) -> PackingSolution | None:
        """Decode a selection, with any moves and symmetries asked for. None if it is locked."""
        solution: PackingSolution | None
        solution = PackingSolution(self._puzzle, self._work.encoding.decode(options, search))
        if self._plan.is_filtered:
            solution = assembly(self._puzzle, solution.pieces, search or self._search)
        if solution and self._plan.is_symmetric:
            solution = replace(solution, symmetries=self._work.motions.fixing(options))
        return solution

    def shown(self, options: Selection, search: Search | None = None) -> PackingSolution:
        """Decode a selection that has already passed the filter."""
        if solution := self.solution(options, search):
            return solution
        raise Failure("this is a bug: two searches disagree on whether a packing comes apart")

    def listed(self, up_to: UpTo) -> Iterator[PackingSolution]:
        first = FirstSolutions(self._work, up_to, self._search)
        yield from filter(None, map(self.solution, first))
        if first.are_all:
            return
        with closing(found_by(self.listing("found"), self._search)) as every:
            for found, _ in every:
                members = self.members(found, up_to)
                yield from (self.shown(each) for each in members if not first.strikes_off(each))

    def from_the_hardest(self, up_to: UpTo) -> Iterator[PackingSolution]:
        """List by falling level. If it is stopped before all are met, Stopped has the hardest."""
        ranked: list[tuple[int, Selection]] = []
        unlimited = Search()  # the hardest gets its moves even if the time is up
        try:
            for found, level in found_by(self.listing("found"), self._search):
                ranked.append((-level, found))
        except Stopped as stopped:
            stopped.solutions = (self.shown(min(ranked)[1], unlimited),) if ranked else ()
            raise
        members = (each for _, found in sorted(ranked) for each in self.members(found, up_to))
        if (hardest := next(members, None)) is not None:
            yield self.shown(hardest, unlimited)
            yield from map(self.shown, members)

    def drawn(self, up_to: UpTo, random: Random) -> Iterator[PackingSolution]:
        """Draw without end. Each solution is equally likely or, with `up_to`, each class."""
        classes, search, plan = self._work.classes, self._search, self._plan
        if not plan.is_symmetric:
            listing = None if plan.is_filtered else self.listing("found")
            locked = 0
            for drawn in draws(self._work.encoding.cover, classes.group, listing, random, search):
                search.stop_if_due()
                # Just one member of each class is its key, however many members it has.
                if classes.key(drawn, up_to) != tuple(sorted(drawn)):
                    continue
                if solution := self.solution(drawn):
                    locked = 0
                    yield solution
                elif (locked := locked + 1) == _MOST_LOCKED:
                    break
            if listing:
                return
        with closing(found_by(self.listing("found"), search)) as found:
            sized = ((each, len([*classes.members(each, up_to)])) for each, _ in found)
            leaders = WeightedList(sized)
        if not leaders.is_whole:
            raise InputError(_DRAWN_SOLUTIONS_TOO_MANY)
        while leaders.total:
            members = classes.members(leaders.at(random.randrange(leaders.total)), up_to)
            yield self.shown(classes.key(random.choice(list(members)), up_to))

    # Counting

    @cached_property
    def counting(self) -> Counting:
        return Counting(self._terms, lambda: self._identity(str(self._plan.reducer)), self._work)

    @cached_property
    def subsets(self) -> Subsets:
        return Subsets(self._work.symmetries)

    def counts(self, tallies: Counter[Key]) -> PackingCounts:
        classes = reducing.classes_in(tallies)
        by_pieces = self._plan.reducer is Reducer.COUNT_BY_PIECES
        if self._plan.is_symmetric:
            groups = reducing.subsets_of(classes, self._work.encoding) if by_pieces else None
            counts = replace(reducing.counts_of(classes), symmetric=True, groups=groups)
        elif not by_pieces:
            sums = self.counting.sums(tallies)
            counts = PackingCounts(sums["total"], sums["up_to_rotation"], sums["up_to_symmetry"])
        elif tallies[0]:
            counts = self.subsets.counts(self.counting.sums_by_sorts(tallies))
        else:
            counts = PackingCounts(0, 0, 0, groups=())
        if self._plan.is_filtered:
            return reducing.with_levels(counts, classes, self._work.encoding)
        return counts

    def measures(self, tallies: Counter[Key]) -> dict[str, int]:
        classes = reducing.classes_in(tallies)
        total = reducing.counts_of(classes).total if self._plan.is_symmetric else tallies[0]
        found = {"total": total}
        if self._plan.is_filtered:
            found["assemblable"] = sum(n for each, n in classes.items() if each.level)
        return found

    def rows_so_far(self, tallies: Counter[Key]) -> list[tuple[dict[str, int], int]]:
        """Each subset of the pieces that has been met, with a lower bound on its solutions."""
        at_least = Counter[tuple[int, ...]]()
        for (part, sorts), tally in tallies_named("sorts", tallies):
            if not part:
                at_least[self.subsets.stocks_of(sorts)] += 0 if self._plan.is_filtered else tally
        for each, n in reducing.classes_in(tallies).items():
            for subset, _, _ in each.rows:
                at_least[subset] += n if each.level or not self._plan.is_filtered else 0
        encoding = self._work.encoding
        return [(pieces_in(encoding, subset), n) for subset, n in sorted(at_least.items())]
