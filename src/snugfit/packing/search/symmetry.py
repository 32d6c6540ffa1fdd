"""A packing's symmetries, as permutations of its encoding."""

from collections.abc import Hashable
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from snugfit.core.grouping import grouped
from snugfit.core.search import Search
from snugfit.geometry.grids.grid import Grid, Pose
from snugfit.geometry.turns import Motion, Turn
from snugfit.kernels.cover.problem import Ints, scattered
from snugfit.kernels.cover.symmetry import Group
from snugfit.packing import limits
from snugfit.packing.model import Packing
from snugfit.packing.pieces import Piece, orientations, unzipped
from snugfit.packing.search.encode import Encoding
from snugfit.packing.search.turned_target import TurnedTarget
from snugfit.packing.search.wrapped_target import WrappedTarget
from snugfit.text.values import require_at_most

Poses = frozenset[Pose]


def mirror_partners(puzzle: Packing) -> dict[str, Piece]:
    """What each piece becomes in a mirror, if the set has that: itself, or its opposite.

    Where several could be its opposite, those with equal counts pair off first, in their order.
    A fixed piece stands for itself here: what it becomes depends on the mirror.
    """
    poses = {piece.name: _poses_to_mirror(piece, puzzle) for piece in puzzle.pieces}
    images: dict[Pose, Pose | None] = dict.fromkeys(frozenset().union(*poses.values()))
    forms = {name: (own, _mirrored(own, images, puzzle.geometry)) for name, own in poses.items()}
    partners = {p.name: p for p in puzzle.pieces if forms[p.name][0] == forms[p.name][1]}
    for match_counts in (True, False):
        waiting: dict[Any, list[Piece]] = {}
        for piece in puzzle.pieces:
            if piece.name not in partners:
                own, image = forms[piece.name]
                counts = (piece.least, piece.most) if match_counts else None
                rules = counts, _groups_that_matter(piece, puzzle)
                if opposites := waiting.get((image, rules)):
                    partners[piece.name] = opposite = opposites.pop(0)
                    partners[opposite.name] = piece
                else:
                    waiting.setdefault((own, rules), []).append(piece)
    return partners


def _groups_that_matter(piece: Piece, puzzle: Packing) -> Hashable:
    """One solution is taken apart for its whole class, so an image must come apart as it does."""
    return () if puzzle.moves == "none" else frozenset(piece.groups)


def _poses_to_mirror(piece: Piece, puzzle: Packing) -> Poses:
    """A piece's poses, or none for a piece that is plainly its own partner."""
    grid = puzzle.geometry
    # Turning a flat piece over mirrors it.
    is_flat = puzzle.flip and all(grid.is_flat(shape.cells) for shape in piece.shapes)
    if is_flat or not piece.turns_freely:
        return frozenset()
    return frozenset(orientations(piece, grid, puzzle.flip))


def _mirrored(poses: Poses, images: dict[Pose, Pose | None], grid: Grid) -> Poses | None:
    """The mirror images of some poses, or None as soon as one is no piece's pose.

    `images` has all pieces' poses, and gathers the image of each.
    """
    for pose in poses:
        if not images[pose]:
            cells, colours = unzipped(pose)
            if (image := grid.pose(grid.mirrored(cells), colours)) not in images:
                return None
            images[pose], images[image] = image, pose
    return frozenset(filter(None, map(images.get, poses)))


def mirrorable_part(puzzle: Packing, partners: dict[str, Piece]) -> Packing | None:
    """The puzzle whose solutions are those that have a mirror image, or None if none can."""
    pieces = []
    for piece in puzzle.pieces:
        other = partners.get(piece.name)
        least, most = (other.least, other.most) if other else (0, 0)
        least, most = max(least, piece.least), min(most, piece.most)
        if least > most or sum(name == piece.name for name, _ in puzzle.placed) > most:
            return None
        pieces.append(piece.with_count(least, most))
    return puzzle if tuple(pieces) == puzzle.pieces else puzzle.changed(pieces=pieces)


def fixed_images(puzzle: Packing, turn: Turn) -> dict[str, str] | None:
    """What each fixed piece becomes: one with its turned shape and its count. None if one cannot.

    Where several are alike, they go to their images in order.
    """
    grid = puzzle.geometry
    fixed = [piece for piece in puzzle.pieces if piece.most and not piece.turns_freely]
    rules = {p.name: (p.least, p.most, _groups_that_matter(p, puzzle)) for p in fixed}
    waiting = grouped(
        ((frozenset(orientations(p, grid, puzzle.flip)), rules[p.name]), p.name) for p in fixed
    )
    images = {}
    for piece in fixed:
        own = map(unzipped, orientations(piece, grid, puzzle.flip))
        turned = [(grid.turned(cells, turn), colours) for cells, colours in own]
        poses = frozenset(grid.pose(cells, colours) if cells else () for cells, colours in turned)
        if not (alike := waiting.get((poses, rules[piece.name]))):
            return None
        images[piece.name] = alike.pop(0)
    return images


class Symmetries:
    """The motions that keep a target as it is, the identity first.

    A mirror may lead out of the puzzle. An option with no image then maps to -1, and an image
    can break a piece's count.
    """

    def __init__(
        self, encoding: Encoding, search: Search, partners: dict[str, Piece] | None = None
    ) -> None:
        self.encoding, self.search = encoding, search
        self._given_partners = partners
        self._fixed_images = cache(partial(fixed_images, encoding.puzzle))
        self._target = search.interruptibly(self._moving_target)
        self.motions = search.interruptibly(self._motions_of_target)
        self.mirrors = np.array([motion.turn.mirrors for motion in self.motions])

    @cached_property
    def partners(self) -> dict[str, Piece]:
        given = self._given_partners
        return mirror_partners(self.encoding.puzzle) if given is None else given

    @cached_property
    def mirrorable(self) -> Packing | None:
        """As `mirrorable_part`, but None too if no mirror keeps the target."""
        return mirrorable_part(self.encoding.puzzle, self.partners) if self.mirrors.any() else None

    @cached_property
    def group(self) -> Group:
        return self.search.interruptibly(self._as_group)

    def _as_group(self) -> Group:
        """A few turns are worked out from the geometry, and the rest as products of those."""
        cover = self.encoding.cover
        sizes = cover.item_count, cover.option_count
        if self.encoding.puzzle.wrap:
            images = len(self.motions) * sum(sizes)
            require_at_most(images, limits.WRAPPED_IMAGES, "placements times symmetries")
        known = {self.motions[0]: [np.arange(size, dtype=np.int32) for size in sizes]}
        rotations: list[Motion] = []
        for motion in sorted(self.motions, key=lambda motion: motion.turn.mirrors):
            self.search.stop_if_due()
            if motion not in known:
                known[motion] = self._permutations(motion)
                if not motion.turn.mirrors:
                    rotations.append(motion)
                self._add_products(known, rotations)
        return Group(*map(np.stack, zip(*map(known.__getitem__, self.motions), strict=True)))

    def _add_products(
        self, known: dict[Motion, list[NDArray[np.int32]]], rotations: list[Motion]
    ) -> None:
        """Add the permutations of each known motion followed by any number of the rotations."""
        reached = list(known)
        for first in reached:
            for then in rotations:
                if (both := self._target.product(then, first)) not in known:
                    pairs = zip(known[then], known[first], strict=True)
                    known[both] = [np.where(old < 0, old, new[old]) for new, old in pairs]
                    reached.append(both)

    def images(self, motion: Motion) -> Ints:
        """Where the motion takes each free cell, and then each cell under a placed piece."""
        return np.asarray(self._target.images(motion))

    def conjugacy_classes(self, acting: NDArray[np.bool_]) -> list[list[int]]:
        """The motions, grouped so that those in a group fix equally many solutions."""
        number = {motion: index for index, motion in enumerate(self.motions)}
        after, inverse = self._target.product, self._target.inverse
        actors = [(a, inverse(a)) for a, acts in zip(self.motions, acting, strict=True) if acts]
        classes, seen = [], set()
        for index, motion in enumerate(self.motions):
            if index not in seen:
                self.search.stop_if_due()
                conjugates = (after(a, after(motion, back)) for a, back in actors)
                classes.append(sorted({number[each] for each in conjugates}))
                seen.update(classes[-1])
        return classes

    def _permutations(self, motion: Motion) -> list[NDArray[np.int32]]:
        """The images of the items and of the options."""
        encoding = self.encoding
        cells, stocks = self.images(motion)[: len(encoding.cells)], self._stock_images(motion.turn)
        items = np.arange(encoding.cover.item_count, dtype=np.int32)
        items[: len(cells)] = cells
        for stock, image in zip(encoding.stocks, stocks, strict=True):
            if stock.item is not None and image >= 0:
                items[stock.item] = encoding.stocks[image].item or stock.item
        (own, options), keys = self._options_by_key, self._option_keys(cells, stocks)
        nearest = np.searchsorted(own, keys) % max(len(own), 1)
        return [items, np.where(own[nearest] == keys, options[nearest], -1).astype(np.int32)]

    @cached_property
    def _options_by_key(self) -> tuple[NDArray[np.uint64], Ints]:
        stocks = list(range(len(self.encoding.stocks)))
        keys = self._option_keys(np.arange(len(self.encoding.cells)), stocks)
        order = np.argsort(keys)
        return keys[order], order

    @cached_property
    def _keys(self) -> NDArray[np.uint64]:
        """A random key for each cell and stock, and a last one for "no such stock"."""
        count = len(self.encoding.cells) + len(self.encoding.stocks) + 1
        return scattered(count)

    def _option_keys(self, cells: Ints, stocks: list[int]) -> NDArray[np.uint64]:
        """A 64-bit hash of each option, once its cells and its stock are renumbered."""
        cell_keys, stock_keys = self._keys[cells], self._keys[len(cells) :]
        pairs = zip(self.encoding.stocks, stocks, strict=True)
        sums = [
            cell_keys[table].sum(axis=1) + stock_keys[to]
            for stock, to in pairs
            for table in stock.tables
        ]
        return np.concatenate([np.zeros(0, np.uint64), *sums])

    def _moving_target(self) -> TurnedTarget | WrappedTarget:
        puzzle, cells = self.encoding.puzzle, self.encoding.cells
        return WrappedTarget(puzzle, cells) if puzzle.wrap else TurnedTarget(self.encoding)

    def _motions_of_target(self) -> list[Motion]:
        puzzle, grid = self.encoding.puzzle, self.encoding.puzzle.geometry
        # In a flat target of pieces that flip, each mirror does just what some rotation does.
        is_flat = grid.is_flat(puzzle.target | puzzle.container)
        turns = (grid.rotations if is_flat else grid.turns) if puzzle.flip else grid.flat_turns
        allowed = [turn for turn in turns if self._fixed_images(turn) is not None]
        found = self._keeping([each for turn in allowed for each in self._target.motions(turn)])
        # Turns that keep only some shapes on the grid need not make a group, as on a line of balls.
        whole, after = [each for each in found if each.turn.divisor == 1], self._target.product
        is_group = whole == found or all(after(a, b) in found for a in found for b in found)
        return found if is_group else whole

    def _keeping(self, candidates: list[Motion]) -> list[Motion]:
        """A motion fares as its products with those that keep the target do, so few are tried."""
        kept, failed, after = set[Motion](), set[Motion](), self._target.product
        for motion in candidates:
            if motion in kept or motion in failed:
                continue
            if self._keeps_target(motion):
                kept |= {motion, *(after(motion, first) for first in kept)}
            else:  # it may have no images, so it cannot come second in a product
                failed |= {after(then, motion) for then in kept}
        return [motion for motion in candidates if motion in kept]

    def _keeps_target(self, motion: Motion) -> bool:
        images = self._target.images(motion)
        if images is None:
            return False
        placed, number_of = self.encoding.puzzle.placed, self._target.numbers_of
        return {
            (self._name_image(name, motion.turn), frozenset(images[number_of(cells)].tolist()))
            for name, cells in placed
        } == {(name, frozenset(number_of(cells).tolist())) for name, cells in placed}

    def _name_image(self, name: str, turn: Turn) -> str | None:
        if name in (fixed := self._fixed_images(turn) or {}):
            return fixed[name]
        if not turn.mirrors:
            return name
        return self.partners[name].name if name in self.partners else None

    def _stock_images(self, turn: Turn) -> list[int]:
        stocks = self.encoding.stocks
        index = {stock.piece.name: k for k, stock in enumerate(stocks) if stock.piece}
        return [
            index.get(self._name_image(stock.piece.name, turn) or "", -1) if stock.piece else k
            for k, stock in enumerate(stocks)
        ]
