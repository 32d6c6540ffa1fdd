"""IcoSoku on the page."""

from dataclasses import asdict

from snugfit.icosoku.ball import AREAS
from snugfit.icosoku.draw import net_corners
from snugfit.icosoku.model import IcoSoku, IcoSokuSolution
from snugfit.icosoku.solid import solid
from snugfit.pictures.sketch import Sketcher, Values


class IcoSokuSketcher(Sketcher):
    def kit(self) -> Values:
        """`net` has each face's corners on the unfolded ball, and `areas` their vertices."""
        net = [net_corners(area) for area in range(len(AREAS))]
        return {"blank": self.sketch_of(IcoSoku(range(1, 13))), "net": net, "areas": AREAS}

    def sketch_of(self, puzzle: IcoSoku) -> Values:
        placed = [tile.to_json() for tile in puzzle.placed]
        return {"pegs": puzzle.pegs, "tiles": puzzle.tiles, "placed": placed}

    def puzzle_of(self, sketch: Values) -> IcoSoku:
        return IcoSoku(sketch["pegs"], sketch["tiles"], sketch["placed"])

    def shown(self, solution: IcoSokuSolution) -> Values:
        ball = solid(solution.puzzle, solution.tiles)
        return {"solid": asdict(ball), "tiles": solution.to_json()["tiles"]}

    def aids(self, puzzle: IcoSoku) -> Values:
        return {"solid": asdict(solid(puzzle, puzzle.placed))}
