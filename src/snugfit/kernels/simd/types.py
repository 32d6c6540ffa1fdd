"""Teaching Numba the types of the vector primitives, and helpers to write LLVM for them."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

VECTOR_BITS = int(os.environ["SNUGFIT_VECTOR_BITS"])  # which the build sets

I1, I32, I64 = ir.IntType(1), ir.IntType(32), ir.IntType(64)


class Sized(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        super().__init__(f"{type(self).__name__}({bits})")
        self.bits = bits
        self.word = ir.IntType(min(bits, 64))
        self.words = bits // self.word.width
        self.lanes = VECTOR_BITS // self.word.width
        self.vector = ir.VectorType(self.word, self.lanes)


class SetType(Sized):
    @property
    def llvm(self) -> Any:
        return ir.IntType(self.bits)


class BlockType(Sized):
    """One vector for each word of the item sets."""

    @property
    def llvm(self) -> Any:
        return ir.ArrayType(self.vector, self.words)


class WideType(types.Type):  # type: ignore[misc]
    """One LLVM vector of any length, which LLVM cuts into the host's."""

    def __init__(self, count: int, bits: int) -> None:
        super().__init__(f"WideType({count}, {bits})")
        self.llvm = ir.VectorType(ir.IntType(bits), count)


@register_model(WideType)
@register_model(SetType)
@register_model(BlockType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, sized: Any) -> None:
        super().__init__(manager, sized, sized.llvm)


class Emitter:
    """Writes LLVM for one primitive, at the width of the item set or block that it was given."""

    def __init__(self, context: Any, builder: Any, signature: Any) -> None:
        self.context, self.b, self.types = context, builder, signature.args
        given = (*signature.args, signature.return_type)
        self.size = next(each for each in given if isinstance(each, Sized))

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
        per_vector = getattr(of, "count", 1)
        self.check_span(at, per_vector, self.b.mul(length, I64(64 // self.size.word.width)))
        self.check_span(I64(0), self.size.words, self.b.extract_value(array.shape, 0))
        offsets = (self.b.mul(length, I64(word)) for word in range(self.size.words))
        return [self.b.bitcast(self.b.gep(first, [o]), of.as_pointer()) for o in offsets]

    def first_words(self, words: Any, of: Any) -> Any:
        """A pointer to `of` at the start of a uint64 array."""
        array = self.array(words)
        self.check_span(I64(0), self.size.words, array.nitems)
        return self.b.bitcast(array.data, of.as_pointer())

    def check_span(self, first: Any, count: int, length: Any) -> None:
        """Numba checks only its own indexing, so the primitives check theirs when it does."""
        if self.context.enable_boundscheck:
            for index in (first, self.b.add(first, I64(count - 1))):
                cgutils.do_boundscheck(self.context, self.b, index, length)

    def empty_lanes(self, block: Any) -> Any:
        merged = reduce(self.b.or_, self.vectors(block))
        return self.b.icmp_unsigned("==", merged, merged.type(None))

    def shuffled(self, vector: Any, order: list[int]) -> Any:
        return self.b.shuffle_vector(vector, vector, ir.VectorType(I32, len(order))(order))


def primitive(result: Callable[[int], Any]) -> Callable[[Callable[..., Any]], Any]:
    """Make an emitting function callable from kernels. `result` gives its type, from the width."""

    def define(emit: Callable[..., Any]) -> Any:
        def typed(_: Any, *given: Any) -> Any:
            given = tuple(types.unliteral(each) for each in given)
            bits = next(each.bits for each in given if isinstance(each, Sized))
            whole = result(bits)(*given)

            def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
                emitter = Emitter(context, builder, whole)
                value = emit(emitter, *cgutils.unpack_tuple(builder, values[0]))
                return context.get_dummy_value() if value is None else value

            return whole.return_type(types.StarArgTuple.from_types(given)), generate

        typed.__name__ = emit.__name__
        return intrinsic(typed)

    return define


gives_set = primitive(SetType)
gives_block = primitive(BlockType)
gives_int = primitive(lambda bits: types.int64)
gives_bool = primitive(lambda bits: types.boolean)
gives_nothing = primitive(lambda bits: types.none)


def _define_operator(symbol: Any, instruction: str, arity: int) -> None:
    @infer_global(symbol)
    class _SameType(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, _: Any) -> Any:
            ours = len(given) == arity and isinstance(given[0], Sized | WideType)
            return given[0](*given) if ours and given[0] == given[-1] else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        apply = getattr(builder, instruction)
        if not isinstance(signature.return_type, BlockType):
            return apply(*values)
        e = Emitter(context, builder, signature)
        return e.block(list(map(apply, *map(e.vectors, values))))

    for operand in (Sized, WideType):
        lower_builtin(symbol, *[operand] * arity)(lower)


_define_operator(operator.and_, "and_", 2)
_define_operator(operator.or_, "or_", 2)
_define_operator(operator.xor, "xor", 2)
_define_operator(operator.sub, "sub", 2)
_define_operator(operator.invert, "not_", 1)
