"""The regions that a setter has drawn, and ways to shade them."""

from collections.abc import Collection
from random import Random

from snugfit.core.errors import InputError
from snugfit.core.search import Search
from snugfit.geometry.cells import Square, patches
from snugfit.kernels.sat.formula import holds
from snugfit.pencil import SHADED, UNSHADED
from snugfit.pencil.regions.model import HOLE, OPEN, RegionPuzzle
from snugfit.pencil.regions.planting import Letters, Planter
from snugfit.text.wording import listed, place


class Theme:
    """Under symmetry, each drawn region has its image drawn too."""

    def __init__(
        self, planter: Planter, given: RegionPuzzle, is_symmetric: bool, search: Search
    ) -> None:
        self.width, self.height, self._is_symmetric = given.width, given.height, is_symmetric
        regions = given.cells_by_region.items()
        self.drawn = {cell: label for label, cells in regions if label != OPEN for cell in cells}
        self.walls = set(given.walls)
        for cell, _ in sorted(self.walls):
            if cell not in self.drawn:
                raise InputError(f"the wall at {place(cell)} is in no drawn region")
        self.open = given.cells_by_region.get(OPEN, [])
        if not self.open:
            raise InputError(
                f"the theme leaves nothing to make: write {OPEN} where it is to be completed"
            )
        if is_symmetric:
            self._add_images(given)
        self.open_patches = patches(self.open)
        for patch in self.open_patches:
            if len(patch) < planter.model.shaded_per_region:
                raise InputError(f"the open cells at {place(patch[0])} are too few for a region")
        self._letters = planter.model.letters
        if self.drawn or len(self.open_patches) > 1:
            self._encode(planter, search)

    def image(self, cell: Square) -> Square:
        return self.width - 1 - cell[0], self.height - 1 - cell[1]

    def images(self, cells: list[Square]) -> list[list[Square]]:
        return [cells, list(map(self.image, cells))] if self._is_symmetric else [cells]

    def shading(self, kept: Letters, cleared: Collection[object], random: Random) -> Letters | None:
        """Shade the drawn regions that were cleared, at random, to suit the `kept` shading."""
        cells = [cell for cell, label in self.drawn.items() if label in cleared]
        if not cells:
            return {}
        formula, literal = self._reasoner.formula, self._reasoner.literal
        held = [literal(cell, SHADED) for cell in kept]
        variables = range(2, formula.variables + 1)
        formula.prefer([each if random.random() < 0.5 else -each for each in variables])
        if (model := formula.solve([*self._premises, *held])) is None:
            return None
        marks = ((cell, letter) for cell in cells for letter in self._letters)
        return {cell: letter for cell, letter in marks if holds(model, literal(cell, letter))}

    def _encode(self, planter: Planter, search: Search) -> None:
        """Each patch of open cells stands as a region. It keeps its rule if it cannot be two."""
        labels, certain = dict(self.drawn), set(self.drawn)
        for number, patch in enumerate(self.open_patches, 1):
            labels |= dict.fromkeys(patch, f"{OPEN} {number}")
            if len(patch) < 2 * planter.model.shaded_per_region:
                certain.update(patch)
        rows = [[labels.get((x, y)) for x in range(self.width)] for y in range(self.height)]
        self._reasoner = reasoner = planter.reasoner(planter.model(rows, self.walls), search)
        self._premises = [at for at, each in reasoner.premises.items() if each.cells[0] in certain]
        for cell in self.drawn:  # so that every model has a value for each
            for letter in self._letters:
                reasoner.literal(cell, letter)
        for cell in labels if self._is_symmetric else ():
            reasoner.formula.add(
                [reasoner.literal(cell, UNSHADED), reasoner.literal(self.image(cell), SHADED)]
            )
        if reasoner.formula.solve(self._premises) is None:
            blamed = reasoner.small_core(self._premises)
            how = "with the same shading after a half turn" if self._is_symmetric else "in any way"
            raise InputError(
                f"{listed(blamed) or 'the theme'} cannot be shaded {how}, whatever is added"
            )

    def _add_images(self, given: RegionPuzzle) -> None:
        for label, cells in given.cells_by_region.items():
            image = set(map(self.image, cells))
            there = {given.label_at(cell) for cell in image}
            if label != OPEN and there == {OPEN}:
                self.drawn |= dict.fromkeys(sorted(image), f"{label}, turned")
            elif label != OPEN and image != set(given.cells_by_region.get(there.pop() or "", ())):
                where = "would lie partly on what is drawn, after a half turn"
                raise InputError(f"it cannot be symmetric: {given.region_name(label)} {where}")
        self.walls |= {(self.image(b), self.image(a)) for a, b in self.walls}
        self.open = [c for c in self.open if c not in self.drawn and given.label_at(self.image(c))]
        # The one solution is symmetric too, which a region round a middle cell cannot be.
        if any(cell == self.image(cell) for cell in [*self.open, *self.drawn]):
            raise InputError(
                "a symmetric board needs an even side, "
                f"or a theme with a hole, {HOLE}, in the middle"
            )
