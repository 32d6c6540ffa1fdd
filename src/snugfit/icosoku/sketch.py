"""IcoSoku on the page."""

import json
from dataclasses import asdict

from snugfit.core.search import Search
from snugfit.icosoku.ball import AREAS, kinds_of, turns_of
from snugfit.icosoku.draw import net_corners
from snugfit.icosoku.model import IcoSoku, IcoSokuSolution
from snugfit.icosoku.solid import solid
from snugfit.icosoku.tiles import numbered
from snugfit.pictures.sketch import Sketcher, Values
from snugfit.text.forms import list_of
from snugfit.text.values import integer

_SKETCH = {"pegs": [int], "tiles": [[int]], "placed": [dict], "entered?": [int]}


class IcoSokuSketcher(Sketcher):
    sketch_form, work_form = _SKETCH, {"tiles?": [{"area": int, "dots": list_of(3, int)}]}

    def require_drawable(self, sketch: Values, work: Values) -> None:
        self.work_text(self.puzzle_of(sketch), work)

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
        """`stock` has each kind of tile that is still to go on, with its dots after each turn."""
        left = kinds_of(puzzle.tiles) - kinds_of(tile.dots for tile in puzzle.placed)
        stock = [{"turns": turns_of(dots), "copies": copies} for dots, copies in left.items()]
        return {"solid": asdict(solid(puzzle, puzzle.placed)), "stock": stock}

    def work_text(self, puzzle: IcoSoku, work: Values) -> str:
        tiles = [(tile.area, tile.dots) for tile in puzzle.placed]
        for tile in work.get("tiles", ()):
            area = integer(tile["area"], "a tile's area", 0, len(AREAS) - 1)
            tiles.append((area, tuple(tile["dots"])))
        return json.dumps(IcoSokuSolution(puzzle, numbered(tiles, puzzle.tiles)).to_json())

    def is_solved(self, puzzle: IcoSoku, work: Values, search: Search) -> bool:
        return not puzzle.check(self.work_text(puzzle, work))
