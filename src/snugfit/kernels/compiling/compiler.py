"""The process that compiles kernels. It reads what is wanted, and writes their object code."""

import pickle
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count
from typing import Any

import numba
from llvmlite import binding
from numba import types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from snugfit.kernels.compiling.arguments import ArrayForm, Form, TupleForm
from snugfit.kernels.compiling.decorators import outline
from snugfit.kernels.compiling.processor import processor

_BLOCK = types.CPointer(types.int64)


def object_code(module: str, signatures: tuple[tuple[str, Form], ...]) -> bytes:
    """Compile some of a module's kernels, as functions named kernel_0, kernel_1 and so on."""
    whole, *others = (
        _llvm_of(getattr(import_module(module), name), form, f"kernel_{number}")
        for number, (name, form) in enumerate(signatures)
    )
    for other in others:
        whole.link_in(other)
    # A missing symbol would abort the process that loads this, so it is an error here instead.
    outside = [f.name for f in whole.functions if f.is_declaration and f.name[:5] != "llvm."]
    if outside:
        raise SystemExit(f"a kernel may call nothing outside itself, but calls {outside}")
    name, features = processor()
    target = binding.Target.from_triple(binding.get_process_triple())
    return bytes(target.create_target_machine(name, features, opt=3, jit=True).emit_object(whole))


def _llvm_of(kernel: Callable[..., None], form: Form, name: str) -> Any:
    """A module with a function of this name, which takes the kernel's arguments as a block."""

    @intrinsic  # type: ignore[untyped-decorator]
    def unpacked(_: Any, block: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
            places = (
                builder.gep(values[0], [context.get_constant(types.intp, n)]) for n in count()
            )
            return _value_of(form, map(builder.load, places), context, builder)

        return _type_of(form)(block), generate

    @outline
    def entry(block: Any) -> None:
        kernel(*unpacked(block))

    dispatcher: Any = entry
    dispatcher.compile((_BLOCK,))
    compiled = dispatcher.overloads[_BLOCK,]
    module = binding.parse_assembly(compiled.library.get_llvm_str())
    module.get_function(compiled.fndesc.llvm_func_name).name = name
    return module


def _type_of(form: Form) -> Any:
    if isinstance(form, ArrayForm):
        return types.Array(numba.from_dtype(form.dtype), form.dimensions, "C")
    if isinstance(form, TupleForm):
        return types.BaseTuple.from_types(tuple(map(_type_of, form.members)), form.type)
    return types.int64


def _value_of(form: Form, numbers: Iterator[Any], context: Any, builder: Any) -> Any:
    """Write the LLVM that makes an argument from the next numbers of the block."""
    if isinstance(form, TupleForm):
        members = [_value_of(member, numbers, context, builder) for member in form.members]
        return context.make_tuple(builder, _type_of(form), members)
    if not isinstance(form, ArrayForm):
        return next(numbers)
    array = context.make_array(_type_of(form))(context, builder)
    data = builder.inttoptr(next(numbers), array.data.type)
    shape = [next(numbers) for _ in range(form.dimensions)]
    itemsize = context.get_constant(types.intp, form.dtype.itemsize)
    strides = [itemsize]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(array, data, shape, strides, itemsize, meminfo=None)
    return array._getvalue()


if __name__ == "__main__":
    sys.stdout.buffer.write(object_code(*pickle.load(sys.stdin.buffer)))
