"""The best designs so far."""

from dataclasses import replace

from snugfit.core.search import Search
from snugfit.interlock.design.proving import Design, pieces_key, proved
from snugfit.interlock.design.specification import Specification
from snugfit.interlock.design.work import Candidate


class Ranking:
    """The `top` hardest. Pieces that are another design's, or their mirror images, count once."""

    def __init__(self, variants: list[Specification], top: int, search: Search) -> None:
        self.variants, self._top, self._search = variants, top, search
        self._entries: list[tuple[Design, Candidate, object]] = []

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def level(self) -> int:
        return self._entries[0][0].level if self._entries else 0

    @property
    def to_beat(self) -> int:
        return self._entries[-1][0].level if len(self._entries) == self._top else 0

    @property
    def best(self) -> Design:
        designs = tuple(design for design, _, _ in self._entries)
        return replace(designs[0], designs=designs)

    @property
    def dissections(self) -> list[Candidate]:
        return [dissection for _, dissection, _ in self._entries]

    def holds(self, dissection: Candidate) -> bool:
        return self._key(dissection) in (key for _, _, key in self._entries)

    def admit(self, dissection: Candidate, seed: int) -> bool:
        """Prove a dissection, and say whether that earned it a place."""
        variant, owners = dissection
        design = proved(self.variants[variant], owners, seed, self.to_beat, self._search)
        if design:
            entries = [*self._entries, (design, dissection, self._key(dissection))]
            self._entries = sorted(entries, key=lambda entry: -entry[0].level)[: self._top]
        return bool(design)

    def _key(self, dissection: Candidate) -> object:
        return pieces_key(self.variants[dissection.variant], dissection.owners)
