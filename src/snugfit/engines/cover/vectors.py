"""The vector primitives: all that the dense kernel knows about the processor.

An *item set* is a bit mask of 32 to 512 bits. A *block* is a vector of item sets, one to a lane.
Both take `&`, `|`, `^` and `~`. *Rows* are item sets in a two-dimensional uint64 array, with word
w of row i at `[w, i]`; 32-bit rows lie two to a word. A parameter named `like` only lends its
width, which Numba knows when compiling, so each caller is compiled once for each width.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

_FEATURES = set(
    (get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES).split(",")
)
VECTOR_BITS = 512 if "+avx512f" in _FEATURES else 256 if "+avx2" in _FEATURES else 128
# Before Zen 3, AMD's bit extraction is microcoded, and slower than a loop.
_CPU = config.CPU_NAME or binding.get_host_cpu_name()
FAST_SQUEEZE = "+bmi2" in _FEATURES and _CPU not in ("bdver4", "znver1", "znver2")

_I1, _I32, _I64 = ir.IntType(1), ir.IntType(32), ir.IntType(64)

# What the kernel's annotations call these; only Numba sees the real types.
ItemSet = Any
Block = Any


class _Sized(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        super().__init__(f"{type(self).__name__}({bits})")
        self.bits = bits
        self.word = ir.IntType(min(bits, 64))
        self.words = bits // self.word.width
        self.lanes = VECTOR_BITS // self.word.width
        self.vector = ir.VectorType(self.word, self.lanes)


class _Set(_Sized):
    @property
    def llvm(self) -> Any:
        return ir.IntType(self.bits)


class _Block(_Sized):
    """One vector for each word of the item sets."""

    @property
    def llvm(self) -> Any:
        return ir.ArrayType(self.vector, self.words)


@register_model(_Set)
@register_model(_Block)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, sized: Any) -> None:
        super().__init__(manager, sized, sized.llvm)


class _Emitter:
    """Writes LLVM for one primitive, at the width of the item set or block that it was given."""

    def __init__(self, context: Any, builder: Any, signature: Any) -> None:
        self.context, self.b, self.types = context, builder, signature.args
        given = (*signature.args, signature.return_type)
        self.size = next(each for each in given if isinstance(each, _Sized))

    def call(self, name: str, result: Any, *values: Any) -> Any:
        shape = ir.FunctionType(result, [value.type for value in values])
        return self.b.call(cgutils.get_or_insert_function(self.b.module, shape, name), values)

    def resized(self, value: Any, bits: int) -> Any:
        return (self.b.trunc if value.type.width > bits else self.b.zext)(value, ir.IntType(bits))

    def words(self, items: Any) -> list[Any]:
        shifts = range(0, items.type.width, 64)
        return [
            self.resized(self.b.lshr(items, items.type(s)), self.size.word.width) for s in shifts
        ]

    def join(self, words: list[Any]) -> Any:
        wide = [self.resized(word, self.size.bits) for word in words]
        return reduce(self.b.or_, (self.b.shl(w, w.type(64 * i)) for i, w in enumerate(wide)))

    def vectors(self, block: Any) -> list[Any]:
        return [self.b.extract_value(block, word) for word in range(self.size.words)]

    def block(self, vectors: list[Any]) -> Any:
        return cgutils.pack_array(self.b, vectors)

    def array(self, value: Any) -> Any:
        return self.context.make_array(self.types[0])(self.context, self.b, value)

    def addresses(self, rows: Any, at: Any, of: Any) -> list[Any]:
        """Where each word of row `at` lies, as pointers to `of`."""
        array = self.array(rows)
        length = self.b.extract_value(array.shape, 1)
        first = self.b.gep(self.b.bitcast(array.data, self.size.word.as_pointer()), [at])
        offsets = (self.b.mul(length, _I64(word)) for word in range(self.size.words))
        return [self.b.bitcast(self.b.gep(first, [o]), of.as_pointer()) for o in offsets]

    def empty_lanes(self, block: Any) -> Any:
        merged = reduce(self.b.or_, self.vectors(block))
        return self.b.icmp_unsigned("==", merged, merged.type(None))

    def shuffled(self, vector: Any, order: list[int]) -> Any:
        return self.b.shuffle_vector(vector, vector, ir.VectorType(_I32, len(order))(order))


def _primitive(result: Callable[[int], Any]) -> Callable[[Callable[..., Any]], Any]:
    """Make an emitting function callable from kernels. `result` gives its type, from the width."""

    def define(emit: Callable[..., Any]) -> Any:
        def typed(_: Any, *given: Any) -> Any:
            given = tuple(types.unliteral(each) for each in given)
            bits = next(each.bits for each in given if isinstance(each, _Sized))
            whole = result(bits)(*given)

            def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
                emitter = _Emitter(context, builder, whole)
                value = emit(emitter, *cgutils.unpack_tuple(builder, values[0]))
                return context.get_dummy_value() if value is None else value

            return whole.return_type(types.StarArgTuple.from_types(given)), generate

        typed.__name__ = emit.__name__
        return intrinsic(typed)

    return define


_gives_set = _primitive(_Set)
_gives_block = _primitive(_Block)
_gives_int = _primitive(lambda bits: types.int64)
_gives_bool = _primitive(lambda bits: types.boolean)
_gives_nothing = _primitive(lambda bits: types.none)


def _define_operator(symbol: Any, instruction: str, arity: int) -> None:
    @infer_global(symbol)
    class _SameType(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _: Any) -> Any:
            if len(given) == arity and isinstance(given[0], _Sized) and given[0] == given[-1]:
                return given[0](*given)
            return None

    @lower_builtin(symbol, *[_Sized] * arity)  # type: ignore[untyped-decorator]
    def _lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        e, apply = _Emitter(context, builder, signature), getattr(builder, instruction)
        if isinstance(e.size, _Set):
            return apply(*values)
        return e.block(list(map(apply, *map(e.vectors, values))))


_define_operator(operator.and_, "and_", 2)
_define_operator(operator.or_, "or_", 2)
_define_operator(operator.xor, "xor", 2)
_define_operator(operator.invert, "not_", 1)


# Item sets


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def no_items(_: Any, bits: Any) -> Any:
    """The empty set of a width, which must be a constant."""
    result = _Set(bits.literal_value)
    return result(bits), lambda *_: result.llvm(0)


@_gives_int
def width(e: _Emitter, like: ItemSet) -> Any:
    return _I64(e.size.bits)


@_gives_int
def lanes(e: _Emitter, like: ItemSet) -> Any:
    return _I64(e.size.lanes)


@_gives_bool
def is_empty(e: _Emitter, items: ItemSet) -> Any:
    return e.b.icmp_unsigned("==", items, items.type(0))


@_gives_int
def size(e: _Emitter, items: ItemSet) -> Any:
    return e.resized(e.b.ctpop(items), 64)


@_gives_set
def lowest(e: _Emitter, items: ItemSet) -> Any:
    """The set of just the first item."""
    return e.b.and_(items, e.b.neg(items))


@_gives_int
def first_item(e: _Emitter, items: ItemSet) -> Any:
    return e.resized(e.b.cttz(items, _I1(0)), 64)


@_gives_set
def single(e: _Emitter, item: int, like: ItemSet) -> Any:
    return e.b.shl(like.type(1), e.resized(item, e.size.bits))


@_gives_set
def from_word(e: _Emitter, word: int, like: ItemSet) -> Any:
    return e.resized(word, e.size.bits)


@_gives_int
def low_word(e: _Emitter, items: ItemSet) -> Any:
    return e.resized(items, 64)


@_gives_set
def either(e: _Emitter, condition: bool, if_true: ItemSet, if_false: ItemSet) -> Any:
    """A choice without a jump, for conditions that the processor cannot predict."""
    return e.b.select(condition, if_true, if_false)


@_gives_int
def scramble(e: _Emitter, items: ItemSet) -> Any:
    """A 32-bit hash."""
    mixed = _I64(0)
    for word in e.words(items):
        mixed = e.b.mul(e.b.xor(mixed, e.resized(word, 64)), _I64(0x9E3779B97F4A7C15))
        mixed = e.b.xor(mixed, e.b.lshr(mixed, _I64(32)))
    return e.b.lshr(e.b.mul(mixed, _I64(0xD6E8FEB86659FD93)), _I64(32))


@_primitive(lambda bits: _Set(max(32, bits // 2)))
def squeeze(e: _Emitter, items: ItemSet, kept: ItemSet) -> Any:
    """Renumber the items by their rank in `kept`, which must fit in half the width."""
    half = ir.IntType(max(32, e.size.bits // 2))
    if FAST_SQUEEZE:
        result, offset = half(0), half(0)
        for word, mask in zip(e.words(items), e.words(kept), strict=True):
            part = e.call(f"llvm.x86.bmi.pext.{word.type.width}", word.type, word, mask)
            shift = e.b.and_(offset, half(half.width - 1))
            result = e.b.or_(result, e.b.shl(e.resized(part, half.width), shift))
            offset = e.b.add(offset, e.resized(e.b.ctpop(mask), half.width))
        return result
    total = cgutils.alloca_once_value(e.b, half(0))
    rest = cgutils.alloca_once_value(e.b, items)
    with cgutils.for_range(e.b, e.resized(e.b.ctpop(items), 64)):
        left = e.b.load(rest)
        below = e.b.sub(left, left.type(1))
        rank = e.b.ctpop(e.b.and_(kept, e.b.and_(below, e.b.not_(left))))
        e.b.store(e.b.or_(e.b.load(total), e.b.shl(half(1), e.resized(rank, half.width))), total)
        e.b.store(e.b.and_(left, below), rest)
    return e.b.load(total)


@_gives_set
def read(e: _Emitter, words: Any, like: ItemSet) -> Any:
    """The item set at the start of a uint64 array."""
    return e.b.load(e.b.bitcast(e.array(words).data, like.type.as_pointer()), align=8)


@_gives_nothing
def write(e: _Emitter, words: Any, items: ItemSet) -> None:
    whole = e.resized(items, max(64, e.size.bits))
    e.b.store(whole, e.b.bitcast(e.array(words).data, whole.type.as_pointer()), align=8)


# Rows and blocks


@_gives_set
def load_row(e: _Emitter, rows: Any, at: int, like: ItemSet) -> Any:
    return e.join([e.b.load(address) for address in e.addresses(rows, at, e.size.word)])


@_gives_nothing
def store_row(e: _Emitter, rows: Any, at: int, items: ItemSet) -> None:
    for word, address in zip(e.words(items), e.addresses(rows, at, e.size.word), strict=True):
        e.b.store(word, address)


@_gives_block
def load_block(e: _Emitter, rows: Any, at: int, like: ItemSet) -> Any:
    return e.block([e.b.load(a, align=4) for a in e.addresses(rows, at, e.size.vector)])


@_gives_nothing
def store_block(e: _Emitter, rows: Any, at: int, block: Block) -> None:
    for vector, address in zip(e.vectors(block), e.addresses(rows, at, e.size.vector), strict=True):
        e.b.store(vector, address, align=4)


@_gives_block
def spread(e: _Emitter, items: ItemSet) -> Any:
    """The same set in every lane."""
    starts = [e.b.insert_element(e.size.vector(None), word, _I32(0)) for word in e.words(items)]
    return e.block([e.shuffled(vector, [0] * e.size.lanes) for vector in starts])


@_gives_set
def first_lane(e: _Emitter, block: Block) -> Any:
    return e.join([e.b.extract_element(vector, _I32(0)) for vector in e.vectors(block)])


@_gives_set
def union(e: _Emitter, block: Block) -> Any:
    name = f"llvm.vector.reduce.or.v{e.size.lanes}i{e.size.word.width}"
    return e.join([e.call(name, e.size.word, vector) for vector in e.vectors(block)])


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def swap_lanes(_: Any, blocks: Any, distance: Any) -> Any:
    """In each of a tuple of blocks, exchange the lanes a constant power of two apart."""
    block = blocks.dtype

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        e = _Emitter(context, builder, block(block))
        order = [(lane ^ distance.literal_value) % block.lanes for lane in range(block.lanes)]
        swapped = [
            e.block([e.shuffled(vector, order) for vector in e.vectors(each)])
            for each in cgutils.unpack_tuple(builder, values[0])
        ]
        return context.make_tuple(builder, blocks, swapped)

    return blocks(blocks, distance), generate


@_gives_block
def add_unless(e: _Emitter, total: Block, block: Block, clash: Block) -> Any:
    """`total | block`, in the lanes where `clash` is empty."""
    clear, pairs = e.empty_lanes(clash), zip(e.vectors(total), e.vectors(block), strict=True)
    if VECTOR_BITS == 512:
        return e.block([e.b.select(clear, e.b.or_(old, new), old) for old, new in pairs])
    mask = e.b.sext(clear, e.size.vector)
    return e.block([e.b.or_(old, e.b.and_(new, mask)) for old, new in pairs])


@_gives_int
def append_unless(e: _Emitter, rows: Any, at: int, block: Block, clash: Block) -> Any:
    """Write the lanes where `clash` is empty to the rows from `at`, and return where they end."""
    return _append(e, rows, at, block, e.empty_lanes(clash))


@_gives_int
def append_if(e: _Emitter, rows: Any, at: int, block: Block, shared: Block) -> Any:
    """The same for the lanes where `shared` is not empty. Both may spoil a block's worth beyond."""
    return _append(e, rows, at, block, e.b.not_(e.empty_lanes(shared)))


def _append(e: _Emitter, rows: Any, at: Any, block: Any, chosen: Any) -> Any:
    if VECTOR_BITS == 128:  # too few lanes for a shuffle to pay
        for lane in map(_I32, range(e.size.lanes)):
            addresses = e.addresses(rows, at, e.size.word)
            for vector, address in zip(e.vectors(block), addresses, strict=True):
                e.b.store(e.b.extract_element(vector, lane), address)
            at = e.b.add(at, e.b.zext(e.b.extract_element(chosen, lane), _I64))
        return at
    mask = e.b.zext(e.b.bitcast(chosen, ir.IntType(e.size.lanes)), _I64)
    for vector, address in zip(e.vectors(block), e.addresses(rows, at, e.size.vector), strict=True):
        if VECTOR_BITS == 512:
            name = f"llvm.experimental.vector.compress.v{e.size.lanes}i{e.size.word.width}"
            packed = e.call(name, vector.type, vector, chosen, vector.type(None))
        else:
            packed = _compress_by_table(e, vector, mask)
        e.b.store(packed, address, align=4)
    return e.b.add(at, e.b.ctpop(mask))


def _compress_by_table(e: _Emitter, vector: Any, mask: Any) -> Any:
    """AVX2 has no compress, but it can permute its eight 32-bit parts by a looked-up order."""
    parts, count = ir.VectorType(_I32, 8), e.size.lanes
    name = f"compress_orders_{count}"
    if name not in e.b.module.globals:
        chosen = [[i for i in range(8) if m >> i * count // 8 & 1] for m in range(2**count)]
        orders = ir.ArrayType(parts, 2**count)([parts((c + [0] * 8)[:8]) for c in chosen])
        cgutils.global_constant(e.b, name, orders).align = 64
    order = e.b.load(e.b.gep(e.b.module.globals[name], [_I64(0), mask]))
    return e.b.bitcast(
        e.call("llvm.x86.avx2.permd", parts, e.b.bitcast(vector, parts), order), vector.type
    )
