"""The search for a design: generations of annealing, in which the best cuttings replace the worst.

Every choice follows from the seed and the generation, so the threads make no difference, and a
checkpoint need hold only one generation.
"""

from __future__ import annotations

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from random import Random, SystemRandom

from snugfit.core.errors import Stopped
from snugfit.core.search import Search
from snugfit.interlock.design.brief import Brief
from snugfit.interlock.design.proving import Design, proved
from snugfit.interlock.design.starts import chipped
from snugfit.interlock.design.work import CarvingWork, job_for, spell_in
from snugfit.kernels.carving.engine import Credit, Owners, Spell
from snugfit.runs.checkpoint import Checkpoint, State, opened
from snugfit.runs.jobs import Job
from snugfit.runs.pools import Pool
from snugfit.runs.schedule import Run, open_pool

_POPULATION = 16
_REPLACED_SHARE = 4  # one in so many
_PATIENCE = 60  # generations with no gain, at least, before starting afresh
_MOST_PROOFS = 3  # in a generation
_MOST_LEEWAY = 4  # levels, for uneven cuttings. It rises and falls until there is a gain.
_GROWN_AGE = 1_000  # of a cutting that is given, and need not be eased into evenness
_ALL_FLAWED = (
    "each design so far had a second solution: try fewer pieces or voids, or allow several"
)
_ALL_TOO_LOOSE = "each design so far had too many solutions: try fewer pieces or voids"
_ALL_LOCKED = "try more time, more pieces, more voids or a wider spread"
_NONE_TURNS = "designs that need a turn are rare: try more time, larger pieces or more voids"
_LIVING, _BEST = 0, 1  # as the parts of a checkpoint's jobs


@dataclass
class _Clock:
    """In generations."""

    now: int = 0
    began: int = 0  # when this line of cuttings did
    gained: int = 0  # when its level last rose
    level: int = 0  # to this


class Breeder:
    def __init__(self, brief: Brief, seed: int | None, is_repeatable: bool, search: Search) -> None:
        """Unless it must be repeatable, the population grows to keep many workers busy."""
        self._brief, self._search, self._is_repeatable = brief, search, is_repeatable
        self._identity = ["design", _as_json(brief), seed]
        self.seed = SystemRandom().randrange(10**9) if seed is None else seed
        self._work, self._clock = CarvingWork(brief.block), _Clock()
        self._living: list[Owners] = []
        self._best: Owners | None = None
        self._level = 0
        self._has_met_flaws = False

    def designs(self) -> Generator[Design]:
        """Each harder than the last, until the search is stopped."""
        with ExitStack() as stack:
            checkpoint = None
            if self._search.checkpoint:
                checkpoint = stack.enter_context(opened(self._search.checkpoint, self._identity))
                self._resume(checkpoint)
            if (first := self._best or self._even_start()) and (design := self._proved(first)):
                yield design
            pool = stack.enter_context(closing(open_pool(self._work, [_LIVING], self._search)))
            saved = self._state()
            try:
                while True:
                    design = self._breed(pool)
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
        """So that nothing worse than the design to be improved is ever shown."""
        start, block = self._brief.start or (), self._brief.block
        least, most = block.sizes
        return start if all(least <= start.count(n) <= most for n in range(block.pieces)) else None

    def _advice(self) -> str:
        if self._brief.block.is_to_stick:
            return _NONE_TURNS
        if not self._has_met_flaws:
            return _ALL_LOCKED
        return _ALL_FLAWED if self._brief.is_unique else _ALL_TOO_LOOSE

    def _breed(self, pool: Pool) -> Design | None:
        """One generation, and any harder design that it brings."""
        clock, random = self._clock, Random(f"{self.seed} {self._clock.now}")
        if clock.now - clock.gained > max(_PATIENCE, clock.gained - clock.began):
            self._living, clock.began, clock.gained, clock.level = [], clock.now, clock.now, 0
        size = _POPULATION if self._is_repeatable else max(_POPULATION, 2 * pool.capacity)
        while len(self._living) < size:
            self._search.stop_if_due()
            self._living.append(self._newcomer(random))
        spells = self._anneal(pool, random)

        # Cuttings near one that has a second solution mostly have one too, so they go last.
        design, flawed = None, []
        for spell in sorted(spells, key=lambda spell: -spell.level)[:_MOST_PROOFS]:
            if spell.level > self._level and not design:
                design = self._proved(spell.best)
                flawed += [] if design else [spell]
        self._has_met_flaws |= bool(flawed)
        spells.sort(key=lambda spell: (spell in flawed, -spell.score))
        replaced = len(spells) // _REPLACED_SHARE
        self._living = [spell.last for spell in spells[:-replaced] + spells[:replaced]]
        clock.now += 1
        if (level := max(spell.level for spell in spells)) > clock.level:
            clock.gained, clock.level = clock.now, level
        return design

    def _newcomer(self, random: Random) -> Owners:
        return self._brief.start or chipped(self._brief.block, self._brief.voids, random)

    def _anneal(self, pool: Pool, random: Random) -> list[Spell]:
        age = _GROWN_AGE if self._brief.start else self._clock.now - self._clock.began
        jobs = [
            job_for(self._brief.block, number, start, random.getrandbits(63), age, self._credit())
            for number, start in enumerate(self._living)
        ]
        outcomes = Run(self._work, jobs, self._search.subsearch()).outcomes_on(pool)
        results = sorted(spell_in(each) for outcome in outcomes for each in outcome.solutions)
        return [spell for _, spell in results]

    def _credit(self) -> Credit:
        """Among mazes, only a real puzzle may score far above the best that is proved."""
        if not self._brief.has_mazes:
            return Credit()
        clock = self._clock
        level = max(1, min(self._level, clock.level))
        return Credit(level + 1 + (clock.now - clock.gained) % _MOST_LEEWAY, level)

    def _proved(self, owners: Owners) -> Design | None:
        design = proved(self._brief, owners, self.seed, self._level, self._search)
        if design:
            self._best, self._level = owners, design.level
        return design

    def _state(self) -> State:
        jobs = [Job(_LIVING, 1, owners) for owners in self._living]
        best = [Job(_BEST, 1, self._best)] if self._best else []
        return State(jobs + best, output=asdict(self._clock))

    def _resume(self, checkpoint: Checkpoint) -> None:
        if not (stored := checkpoint.load()):
            checkpoint.begin({"seed": self.seed}, self._state())
            return
        notes, state = stored
        self.seed, self._clock = notes["seed"], _Clock(**state.output)
        self._living = [job.taken for job in state.jobs if job.part == _LIVING]
        self._best = next((job.taken for job in state.jobs if job.part == _BEST), None)


def _as_json(brief: Brief) -> object:
    block = brief.block
    return [
        block.free,
        block.fixed,
        block.pieces,
        block.sizes,
        brief.voids,
        brief.start,
        brief.is_unique,
        block.is_to_stick,
    ]
