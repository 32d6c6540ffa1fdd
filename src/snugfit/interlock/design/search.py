"""The search for a design: generations of annealing, where the best dissections replace the worst.

Every choice follows from the seed and the generation, so the threads make no difference, and a
checkpoint need hold only one generation.
"""

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from random import Random, SystemRandom

from snugfit.core.errors import InputError, Stopped
from snugfit.core.search import Search
from snugfit.geometry.cells import Cube, neighbours, patches
from snugfit.interlock.design.proving import Design, proved
from snugfit.interlock.design.specification import Specification
from snugfit.interlock.design.work import AnnealingWork, job_for, result_in
from snugfit.kernels.carving.engine import VOID, Annealed, Block, LevelCaps, Owners
from snugfit.runs.checkpoint import Checkpoint, State, opened
from snugfit.runs.jobs import Job
from snugfit.runs.pools import Pool
from snugfit.runs.schedule import Run, open_pool

_POPULATION = 16
_REPLACED_SHARE = 4  # one in so many
_PATIENCE = 60  # generations with no gain, at least, before starting afresh
_MOST_PROOFS = 3  # in a generation
_MOST_LEEWAY = 4  # levels, for uneven dissections. It rises and falls until there is a gain.
_GROWN_AGE = 1_000  # of a dissection that is given, and need not be eased into evenness
_ALL_FLAWED = (
    "each design so far had a second solution: try fewer pieces or voids, or allow several"
)
_ALL_TOO_LOOSE = "each design so far had too many solutions: try fewer pieces or voids"
_ALL_LOCKED = "try more time, more pieces, more voids or a wider spread"
_NONE_TURNS = "designs that need a turn are rare: try more time, larger pieces or more voids"
_CURRENT, _BEST = 0, 1  # as the parts of a checkpoint's jobs


@dataclass
class _Generations:
    """How far the search has come, counted in generations."""

    now: int = 0
    began: int = 0  # when this population did
    gained: int = 0  # when its level last rose
    level: int = 0  # the level that it rose to


class DesignSearch:
    def __init__(
        self, spec: Specification, seed: int | None, is_repeatable: bool, search: Search
    ) -> None:
        """Unless it must be repeatable, the population grows to keep many workers busy."""
        self._spec, self._search, self._is_repeatable = spec, search, is_repeatable
        self._identity = ["design", _as_json(spec), seed]
        self.seed = SystemRandom().randrange(10**9) if seed is None else seed
        self._work, self._progress = AnnealingWork(spec.block), _Generations()
        self._population: list[Owners] = []
        self._best: Owners | None = None
        self._level = 0
        self._has_met_flaws = False

    def designs(self) -> Generator[Design]:
        """Yield designs, each harder than the last, until the search is stopped."""
        with ExitStack() as stack:
            checkpoint = None
            if self._search.checkpoint:
                checkpoint = stack.enter_context(opened(self._search.checkpoint, self._identity))
                self._resume(checkpoint)
            if (first := self._best or self._even_start()) and (design := self._proved(first)):
                yield design
            pool = stack.enter_context(closing(open_pool(self._work, [_CURRENT], self._search)))
            saved = self._state()
            try:
                while True:
                    design = self._generation(pool)
                    saved = self._state()
                    if checkpoint and (design or checkpoint.is_due):
                        checkpoint.save(saved)
                    if design:
                        yield design
                    self._search.report(self._level)
            except Stopped as stopped:
                if checkpoint:
                    checkpoint.save(saved)
                if not self._best:
                    stopped.add_note(self._advice())
                raise

    def _even_start(self) -> Owners | None:
        """Return the design to be improved if its sizes suit, so that nothing worse is shown."""
        start, block = self._spec.start or (), self._spec.block
        least, most = block.sizes
        return start if all(least <= start.count(n) <= most for n in range(block.pieces)) else None

    def _advice(self) -> str:
        if self._spec.block.needs_turns:
            return _NONE_TURNS
        if not self._has_met_flaws:
            return _ALL_LOCKED
        return _ALL_FLAWED if self._spec.is_unique else _ALL_TOO_LOOSE

    def _generation(self, pool: Pool) -> Design | None:
        """Anneal one generation, and return any harder design that it brings."""
        progress, random = self._progress, Random(f"{self.seed} {self._progress.now}")
        if progress.now - progress.gained > max(_PATIENCE, progress.gained - progress.began):
            self._population = []
            progress.began, progress.gained, progress.level = progress.now, progress.now, 0
        size = _POPULATION if self._is_repeatable else max(_POPULATION, 2 * pool.capacity)
        while len(self._population) < size:
            self._search.stop_if_due()
            self._population.append(self._fresh_start(random))
        runs = self._anneal(pool, random)

        # Dissections near one that has a second solution mostly have one too, so they go last.
        design, flawed = None, []
        for run in sorted(runs, key=lambda run: -run.level)[:_MOST_PROOFS]:
            if run.level > self._level and not design:
                design = self._proved(run.best)
                flawed += [] if design else [run]
        self._has_met_flaws |= bool(flawed)
        runs.sort(key=lambda run: (run in flawed, -run.score))
        replaced = len(runs) // _REPLACED_SHARE
        self._population = [run.last for run in runs[:-replaced] + runs[:replaced]]
        progress.now += 1
        if (level := max(run.level for run in runs)) > progress.level:
            progress.gained, progress.level = progress.now, level
        return design

    def _fresh_start(self, random: Random) -> Owners:
        return self._spec.start or chipped(self._spec.block, self._spec.voids, random)

    def _anneal(self, pool: Pool, random: Random) -> list[Annealed]:
        age = _GROWN_AGE if self._spec.start else self._progress.now - self._progress.began
        block, caps = self._spec.block, self._level_caps()
        jobs = [
            job_for(block, number, start, random.getrandbits(63), age, caps)
            for number, start in enumerate(self._population)
        ]
        outcomes = Run(self._work, jobs, self._search.subsearch()).outcomes_on(pool)
        results = sorted(result_in(each) for outcome in outcomes for each in outcome.solutions)
        return [run for _, run in results]

    def _level_caps(self) -> LevelCaps:
        """Keep uneven or locked dissections from scoring far above the best proved design."""
        if not self._spec.needs_level_caps:
            return LevelCaps()
        progress = self._progress
        level = max(1, min(self._level, progress.level))
        return LevelCaps(level + 1 + (progress.now - progress.gained) % _MOST_LEEWAY, level)

    def _proved(self, owners: Owners) -> Design | None:
        design = proved(self._spec, owners, self.seed, self._level, self._search)
        if design:
            self._best, self._level = owners, design.level
        return design

    def _state(self) -> State:
        jobs = [Job(_CURRENT, 1, owners) for owners in self._population]
        best = [Job(_BEST, 1, self._best)] if self._best else []
        return State(jobs + best, output=asdict(self._progress))

    def _resume(self, checkpoint: Checkpoint) -> None:
        if not (stored := checkpoint.load()):
            checkpoint.begin({"seed": self.seed}, self._state())
            return
        notes, state = stored
        self.seed, self._progress = notes["seed"], _Generations(**state.output)
        self._population = [job.taken for job in state.jobs if job.part == _CURRENT]
        self._best = next((job.taken for job in state.jobs if job.part == _BEST), None)


def chipped(block: Block, voids: int, random: Random) -> Owners:
    """Start with one large piece, and single cubes chipped off its outside for the others.

    A random dissection of a large shape is nearly always locked, and nothing leads out of that.
    This one comes apart, and can keep doing so as the chips grow. A large piece would be trapped by
    a frame or a container, so then every piece is a chip, and the rest is part of that at first.
    """
    whole = set(block.free)
    owners: dict[Cube, int] = {}
    rest = block.pieces + len(block.fixed) - 1 if block.fixed else 0
    for owner in [VOID] * voids + [piece for piece in range(block.pieces) if piece != rest]:
        choices = sorted(whole & block.hidden if owner == VOID else whole)
        random.shuffle(choices)
        if owner != VOID:
            # If an opening shows too few cells, the next best are those behind a chip.
            behind = {n for cell, own in owners.items() if own != VOID for n in neighbours(cell)}
            choices.sort(key=lambda cell: (cell in block.hidden) * (2 - (cell in behind)))
        cell = next((each for each in choices if _can_spare(whole, each)), None)
        if cell is None:
            raise InputError("the voids leave too little to cut connected pieces from: try fewer")
        whole.remove(cell)
        owners[cell] = owner
    return tuple(owners.get(cell, rest) for cell in block.free)


def _can_spare(whole: set[Cube], cell: Cube) -> bool:
    is_tip = len(whole.intersection(neighbours(cell))) == 1
    return is_tip or len(patches(whole - {cell})) == 1


def _as_json(spec: Specification) -> object:
    """This names the request in a checkpoint, so it must be the same in every release."""
    free, _, fixed, pieces, sizes, needs_turns = spec.block
    return [free, fixed, pieces, sizes, spec.voids, spec.start, spec.is_unique, needs_turns]
