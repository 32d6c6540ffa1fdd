"""The search for a design: generations of annealing, where the best dissections replace the worst.

Every choice follows from the seed and the generation, so the threads make no difference, and a
checkpoint need hold only one generation.
"""

from collections.abc import Generator
from contextlib import ExitStack, closing
from dataclasses import asdict, dataclass
from random import Random

from snugfit.core.errors import Stopped
from snugfit.core.search import Search, fresh_seed
from snugfit.interlock.design.proving import Design
from snugfit.interlock.design.ranking import Ranking
from snugfit.interlock.design.schedules import schedule_for
from snugfit.interlock.design.specification import Specification
from snugfit.interlock.design.starts import fresh_start
from snugfit.interlock.design.work import AnnealingWork, Candidate, job_for, result_in
from snugfit.kernels.carving.engine import Annealed, LevelCaps
from snugfit.runs.checkpoint import Checkpoint, State, opened
from snugfit.runs.jobs import Job
from snugfit.runs.pools import Pool
from snugfit.runs.schedule import Run, open_pool

_POPULATION = 16
_REPLACED_SHARE = 4  # one in so many
_MOST_PROOFS = 3  # in a generation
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
        self, ranking: Ranking, seed: int | None, is_repeatable: bool, search: Search
    ) -> None:
        """Unless it must be repeatable, the population grows to keep many workers busy."""
        self._ranking, self._search, self._is_repeatable = ranking, search, is_repeatable
        self._spec = ranking.variants[0]  # for what they all share
        self._identity = ["design", _as_json(ranking.variants), seed]
        self.seed = fresh_seed() if seed is None else seed
        self._schedule = schedule_for(ranking.variants)
        self._work = AnnealingWork([spec.block for spec in ranking.variants], self._schedule)
        self._progress = _Generations()
        self._population: list[Candidate] = []
        self._has_met_flaws = False

    def designs(self) -> Generator[Design]:
        """Yield the best design whenever the ranking changes, until the search is stopped."""
        with ExitStack() as stack:
            checkpoint, known = None, []
            if self._search.checkpoint:
                checkpoint = stack.enter_context(opened(self._search.checkpoint, self._identity))
                known = self._resume(checkpoint)
            for dissection in known or self._even_start():
                if not self._ranking.holds(dissection):
                    self._ranking.admit(dissection, self.seed)
            if self._ranking:
                yield self._ranking.best
            pool = stack.enter_context(closing(open_pool(self._work, [_CURRENT], self._search)))
            saved = self._state()
            try:
                while True:
                    has_gained = self._generation(pool)
                    saved = self._state()
                    if checkpoint and (has_gained or checkpoint.is_due):
                        checkpoint.save(saved)
                    if has_gained:
                        yield self._ranking.best
                    self._search.report(self._ranking.level)
            except Stopped as stopped:
                if checkpoint:
                    checkpoint.save(saved)
                if not self._ranking:
                    stopped.add_note(self._advice())
                raise

    def _even_start(self) -> list[Candidate]:
        """Return the design to be improved if its sizes suit, so that nothing worse is shown."""
        start, block = self._spec.start or (), self._spec.block
        least, most = block.sizes
        is_even = all(least <= start.count(piece) <= most for piece in range(block.pieces))
        return [Candidate(0, start)] if is_even else []

    def _advice(self) -> str:
        if self._spec.block.needs_turns:
            return _NONE_TURNS
        if not self._has_met_flaws:
            return _ALL_LOCKED
        return _ALL_FLAWED if self._spec.is_unique else _ALL_TOO_LOOSE

    def _generation(self, pool: Pool) -> bool:
        """Anneal one generation, and return whether it changed the ranking."""
        progress, random = self._progress, Random(f"{self.seed} {self._progress.now}")
        patience = max(self._schedule.patience, progress.gained - progress.began)
        if progress.now - progress.gained > patience:
            self._population = []
            progress.began, progress.gained, progress.level = progress.now, progress.now, 0
        size = _POPULATION if self._is_repeatable else max(_POPULATION, 2 * pool.capacity)
        while len(self._population) < size:
            self._search.stop_if_due()
            variant = random.randrange(len(self._ranking.variants))
            spec = self._ranking.variants[variant]
            if owners := spec.start or fresh_start(spec.block, random):
                self._population.append(Candidate(variant, owners))
        runs = self._anneal(pool, random)

        # Dissections near one that has a second solution mostly have one too, so they go last.
        has_gained, flawed = False, []
        for variant, run in sorted(runs, key=lambda each: -each[1].level)[:_MOST_PROOFS]:
            best = Candidate(variant, run.best)
            if run.level > self._ranking.to_beat and not self._ranking.holds(best):
                is_admitted = self._ranking.admit(best, self.seed)
                has_gained |= is_admitted
                flawed += [] if is_admitted else [run]
        self._has_met_flaws |= bool(flawed) or any(run.flaws for _, run in runs)
        runs.sort(key=lambda each: (each[1] in flawed, -each[1].score))
        replaced = len(runs) // _REPLACED_SHARE
        survivors = runs[:-replaced] + runs[:replaced]
        self._population = [Candidate(variant, run.last) for variant, run in survivors]
        progress.now += 1
        if (level := max(run.level for _, run in runs)) > progress.level:
            progress.gained, progress.level = progress.now, level
        return has_gained

    def _anneal(self, pool: Pool, random: Random) -> list[tuple[int, Annealed]]:
        """Return each dissection's variant, and how its run ended."""
        age = _GROWN_AGE if self._spec.start else self._progress.now - self._progress.began
        caps = self._level_caps()
        jobs = [
            job_for(number, start, random.getrandbits(63), age, caps)
            for number, start in enumerate(self._population)
        ]
        outcomes = Run(self._work, jobs, self._search.subsearch()).outcomes_on(pool)
        results = sorted(result_in(each) for outcome in outcomes for each in outcome.solutions)
        return [(self._population[number].variant, run) for number, run in results]

    def _level_caps(self) -> LevelCaps:
        """Keep dissections that fall short from scoring far above the best proved design."""
        if not self._schedule.has_caps:
            return LevelCaps()
        progress = self._progress
        level = max(1, min(self._ranking.level, progress.level))
        # The leeway rises and falls until there is a gain.
        most = self._schedule.leeway
        leeway = 1 + (progress.now - progress.gained) % most if most else 0
        caps = LevelCaps(level + leeway, level)
        if not self._spec.is_unique or self._spec.block.needs_turns:
            return caps
        return caps._replace(if_not_unique=min(self._ranking.level, progress.level))

    def _state(self) -> State:
        """A job's weight, which counts from 1, is its variant."""
        parts = {_CURRENT: self._population, _BEST: self._ranking.dissections}
        jobs = [Job(part, n + 1, owners) for part, each in parts.items() for n, owners in each]
        return State(jobs, output=asdict(self._progress))

    def _resume(self, checkpoint: Checkpoint) -> list[Candidate]:
        """Return the best dissections that it holds."""
        if not (stored := checkpoint.load()):
            checkpoint.begin({"seed": self.seed}, self._state())
            return []
        notes, state = stored
        self.seed, self._progress = notes["seed"], _Generations(**state.output)
        self._population, best = (
            [Candidate(job.weight - 1, job.taken) for job in state.jobs if job.part == part]
            for part in (_CURRENT, _BEST)
        )
        return best


def _as_json(variants: list[Specification]) -> object:
    """This names the request in a checkpoint, so it must be the same in every release."""
    spec, block = variants[0], variants[0].block
    least, most = block.voids
    cut = [block.free, block.fixed, block.pieces, block.sizes, least]
    request = [*cut, spec.start, spec.is_unique, block.needs_turns]
    blanks = [list(map(sorted, blank)) for blank in block.blanks]
    if len(variants) > 1 or least < most or blanks or block.family:
        request += [len(variants), most, sorted(block.hidden), blanks, block.family]
    return request
