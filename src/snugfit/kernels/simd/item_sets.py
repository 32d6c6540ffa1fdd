"""The vector primitives: all that the vector kernel knows about the processor.

An *item set* is a bit mask of 32 to 512 bits. A *block* is a vector of item sets, one to a lane.
Both take `&`, `|`, `^` and `~`. *Rows* are item sets in a two-dimensional uint64 array, with word
w of row i at `[w, i]`; 32-bit rows lie two to a word. A parameter named `like` only lends its
width, which Numba knows when compiling, so each caller is compiled once for each width.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from snugfit.kernels.simd.types import (
    I1,
    I32,
    I64,
    VECTOR_BITS,
    Emitter,
    SetType,
    gives_block,
    gives_bool,
    gives_int,
    gives_nothing,
    gives_set,
    primitive,
)

# What the kernel's annotations call these; only Numba sees the real types.
ItemSet = Any
Block = Any


# Item sets


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def no_items(_: Any, bits: Any) -> Any:
    """The empty set of a width, which must be a constant."""
    result = SetType(bits.literal_value)
    return result(bits), lambda *_: result.llvm(0)


@gives_int
def width(e: Emitter, like: ItemSet) -> Any:
    return I64(e.size.bits)


@gives_int
def lanes(e: Emitter, like: ItemSet) -> Any:
    return I64(e.size.lanes)


@gives_bool
def is_empty(e: Emitter, items: ItemSet) -> Any:
    return e.b.icmp_unsigned("==", items, items.type(0))


@gives_int
def size(e: Emitter, items: ItemSet) -> Any:
    return e.resized(e.b.ctpop(items), 64)


@gives_set
def lowest(e: Emitter, items: ItemSet) -> Any:
    """The set of just the first item."""
    return e.b.and_(items, e.b.neg(items))


@gives_set
def rest(e: Emitter, items: ItemSet) -> Any:
    """All but the first item."""
    return e.b.and_(items, e.b.sub(items, items.type(1)))


@gives_int
def first_item(e: Emitter, items: ItemSet) -> Any:
    return e.resized(e.b.cttz(items, I1(0)), 64)


@gives_int
def last_item(e: Emitter, items: ItemSet) -> Any:
    return e.b.sub(I64(e.size.bits - 1), e.resized(e.b.ctlz(items, I1(0)), 64))


@gives_set
def single(e: Emitter, item: int, like: ItemSet) -> Any:
    return e.b.shl(like.type(1), e.resized(item, e.size.bits))


@gives_set
def from_word(e: Emitter, word: int, like: ItemSet) -> Any:
    return e.resized(word, e.size.bits)


@gives_int
def low_word(e: Emitter, items: ItemSet) -> Any:
    return e.resized(items, 64)


@gives_set
def either(e: Emitter, condition: bool, if_true: ItemSet, if_false: ItemSet) -> Any:
    """A choice without a jump, for conditions that the processor cannot predict."""
    return e.b.select(condition, if_true, if_false)


@gives_int
def scramble(e: Emitter, items: ItemSet) -> Any:
    """A 32-bit hash."""
    mixed = I64(0)
    for word in e.words(items):
        mixed = e.b.mul(e.b.xor(mixed, e.resized(word, 64)), I64(0x9E3779B97F4A7C15))
        mixed = e.b.xor(mixed, e.b.lshr(mixed, I64(32)))
    return e.b.lshr(e.b.mul(mixed, I64(0xD6E8FEB86659FD93)), I64(32))


@primitive(lambda bits: SetType(max(32, bits // 2)))
def squeeze(e: Emitter, items: ItemSet, kept: ItemSet, avoids_pext: bool) -> Any:
    """Renumber the items by their rank in `kept`, which must fit in half the width."""
    if VECTOR_BITS != 256:  # only some processors with AVX2 have a slow instruction for it
        return _squeezed(e, items, kept, _pext if VECTOR_BITS == 512 else _extract_bits)
    result = cgutils.alloca_once(e.b, ir.IntType(max(32, e.size.bits // 2)))
    with e.b.if_else(avoids_pext) as branches:
        for branch, extract in zip(branches, (_extract_bits, _pext), strict=True):
            with branch:
                e.b.store(_squeezed(e, items, kept, extract), result)
    return e.b.load(result)


def _squeezed(e: Emitter, items: Any, kept: Any, extract: Callable[..., Any]) -> Any:
    half = ir.IntType(max(32, e.size.bits // 2))
    result, offset = half(0), half(0)
    for word, mask in zip(e.words(items), e.words(kept), strict=True):
        part = e.resized(extract(e, word, mask), half.width)
        result = e.b.or_(result, e.b.shl(part, e.b.and_(offset, half(half.width - 1))))
        offset = e.b.add(offset, e.resized(e.b.ctpop(mask), half.width))
    return result


def _pext(e: Emitter, word: Any, mask: Any) -> Any:
    """Pack together the bits of a word that lie under a mask."""
    return e.call(f"llvm.x86.bmi.pext.{word.type.width}", word.type, word, mask)


def _extract_bits(e: Emitter, word: Any, mask: Any) -> Any:
    """The same by Hacker's Delight, section 7-4. Most of it depends on the mask alone."""
    distances = [word.type(2**step) for step in range(word.type.width.bit_length() - 1)]
    word, gaps = e.b.and_(word, mask), e.b.shl(e.b.not_(mask), word.type(1))
    for distance in distances:
        odd = gaps  # the places with an odd number of gaps below them
        for shift in distances:
            odd = e.b.xor(odd, e.b.shl(odd, shift))
        moving = e.b.and_(odd, mask)
        mask = e.b.or_(e.b.xor(mask, moving), e.b.lshr(moving, distance))
        moved = e.b.and_(word, moving)
        word = e.b.or_(e.b.xor(word, moved), e.b.lshr(moved, distance))
        gaps = e.b.and_(gaps, e.b.not_(odd))
    return word


@gives_set
def read(e: Emitter, words: Any, like: ItemSet) -> Any:
    """The item set at the start of a uint64 array."""
    return e.b.load(e.first_words(words, like.type), align=8)


@gives_nothing
def write(e: Emitter, words: Any, items: ItemSet) -> None:
    whole = e.resized(items, max(64, e.size.bits))
    e.b.store(whole, e.first_words(words, whole.type), align=8)


# Rows and blocks


@gives_set
def load_row(e: Emitter, rows: Any, at: int, like: ItemSet) -> Any:
    return e.join([e.b.load(address) for address in e.addresses(rows, at, e.size.word)])


@gives_nothing
def store_row(e: Emitter, rows: Any, at: int, items: ItemSet) -> None:
    for word, address in zip(e.words(items), e.addresses(rows, at, e.size.word), strict=True):
        e.b.store(word, address)


@gives_block
def load_block(e: Emitter, rows: Any, at: int, like: ItemSet) -> Any:
    return e.block([e.b.load(a, align=4) for a in e.addresses(rows, at, e.size.vector)])


@gives_nothing
def store_block(e: Emitter, rows: Any, at: int, block: Block) -> None:
    for vector, address in zip(e.vectors(block), e.addresses(rows, at, e.size.vector), strict=True):
        e.b.store(vector, address, align=4)


@gives_block
def spread(e: Emitter, items: ItemSet) -> Any:
    """The same set in every lane."""
    starts = [e.b.insert_element(e.size.vector(None), word, I32(0)) for word in e.words(items)]
    return e.block([e.shuffled(vector, [0] * e.size.lanes) for vector in starts])


@gives_set
def first_lane(e: Emitter, block: Block) -> Any:
    return e.join([e.b.extract_element(vector, I32(0)) for vector in e.vectors(block)])


@gives_set
def union(e: Emitter, block: Block) -> Any:
    name = f"llvm.vector.reduce.or.v{e.size.lanes}i{e.size.word.width}"
    return e.join([e.call(name, e.size.word, vector) for vector in e.vectors(block)])


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def swap_lanes(_: Any, blocks: Any, distance: Any) -> Any:
    """In each of a tuple of blocks, exchange the lanes a constant power of two apart."""
    block = blocks.dtype

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        e = Emitter(context, builder, block(block))
        order = [(lane ^ distance.literal_value) % block.lanes for lane in range(block.lanes)]
        swapped = [
            e.block([e.shuffled(vector, order) for vector in e.vectors(each)])
            for each in cgutils.unpack_tuple(builder, values[0])
        ]
        return context.make_tuple(builder, blocks, swapped)

    return blocks(blocks, distance), generate


@gives_block
def add_unless(e: Emitter, total: Block, block: Block, clash: Block) -> Any:
    """`total | block`, in the lanes where `clash` is empty."""
    clear, pairs = e.empty_lanes(clash), zip(e.vectors(total), e.vectors(block), strict=True)
    if VECTOR_BITS == 512:
        return e.block([e.b.select(clear, e.b.or_(old, new), old) for old, new in pairs])
    mask = e.b.sext(clear, e.size.vector)
    return e.block([e.b.or_(old, e.b.and_(new, mask)) for old, new in pairs])


@gives_int
def append_unless(e: Emitter, rows: Any, at: int, block: Block, clash: Block) -> Any:
    """Write the lanes where `clash` is empty to the rows from `at`, and return where they end."""
    return _append(e, rows, at, block, e.empty_lanes(clash))


@gives_int
def append_if(e: Emitter, rows: Any, at: int, block: Block, shared: Block) -> Any:
    """Append the lanes where `shared` is not empty. Either append may spoil one block beyond."""
    return _append(e, rows, at, block, e.b.not_(e.empty_lanes(shared)))


def _append(e: Emitter, rows: Any, at: Any, block: Any, chosen: Any) -> Any:
    if VECTOR_BITS == 128:  # too few lanes for a shuffle to pay
        for lane in map(I32, range(e.size.lanes)):
            addresses = e.addresses(rows, at, e.size.word)
            for vector, address in zip(e.vectors(block), addresses, strict=True):
                e.b.store(e.b.extract_element(vector, lane), address)
            at = e.b.add(at, e.b.zext(e.b.extract_element(chosen, lane), I64))
        return at
    mask = e.b.zext(e.b.bitcast(chosen, ir.IntType(e.size.lanes)), I64)
    for vector, address in zip(e.vectors(block), e.addresses(rows, at, e.size.vector), strict=True):
        if VECTOR_BITS == 512:
            name = f"llvm.experimental.vector.compress.v{e.size.lanes}i{e.size.word.width}"
            packed = e.call(name, vector.type, vector, chosen, vector.type(None))
        else:
            packed = _compress_by_table(e, vector, mask)
        e.b.store(packed, address, align=4)
    return e.b.add(at, e.b.ctpop(mask))


def _compress_by_table(e: Emitter, vector: Any, mask: Any) -> Any:
    """AVX2 has no compress, but it can permute its eight 32-bit parts by a looked-up order."""
    parts, count = ir.VectorType(I32, 8), e.size.lanes
    name = f"compress_orders_{count}"
    if name not in e.b.module.globals:
        chosen = [[i for i in range(8) if m >> i * count // 8 & 1] for m in range(2**count)]
        orders = ir.ArrayType(parts, 2**count)([parts((c + [0] * 8)[:8]) for c in chosen])
        cgutils.global_constant(e.b, name, orders).align = 64
    order = e.b.load(e.b.gep(e.b.module.globals[name], [I64(0), mask]))
    return e.b.bitcast(
        e.call("llvm.x86.avx2.permd", parts, e.b.bitcast(vector, parts), order), vector.type
    )
