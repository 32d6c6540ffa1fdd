"""Turn a module's kernels into LLVM bitcode that suits any target.

    python -m building.lowering MODULE OUTPUT

It is a process of its own, since Numba and the vector primitives take their settings on import.
"""

import gc
import sys
from collections.abc import Iterator
from importlib import import_module
from itertools import count
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import numba
import numpy as np
from llvmlite import binding
from numba import types
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from snugfit.core.files import write_file
from snugfit.kernels.native.arguments import ArrayForm, Form, TupleForm, symbol
from snugfit.kernels.native.decorators import DECLARED, Variant, outline

_BLOCK = types.CPointer(types.int64)


def lowered(module: str) -> bytes:
    _skip_machine_code()
    import_module(module)
    whole = binding.parse_assembly("")
    for kernel, variant in DECLARED:
        whole.link_in(_llvm_of(kernel, variant))
    return bytes(whole.as_bitcode())


def _skip_machine_code() -> None:
    """Numba would optimise and compile each function for this machine, to no purpose.

    This reaches into Numba, whose version is pinned.
    """
    rtsys.initialize(cpu_target.target_context)  # which it does need to compile
    for step in ("_optimize_functions", "_optimize_final_module", "_finalize_specific"):
        setattr(JITCodeLibrary, step, lambda *_: None)
    addresses = count(1)

    def pretended_address(library: Any, _: str) -> int:
        library._ensure_finalized()
        return next(addresses)  # never called, but Numba tells its functions apart by it

    JITCodeLibrary.get_pointer_to_function = pretended_address
    JITCPUCodegen.set_env = lambda *_: None


def _llvm_of(kernel: Any, variant: Variant) -> Any:
    """A module whose one public function takes the kernel's arguments as a block."""
    form = TupleForm(tuple, _declared_members(kernel.py_func, variant))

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
    for each in (*module.functions, *module.global_variables):
        if each.name == compiled.fndesc.llvm_func_name:
            each.name = symbol(kernel.__name__, form)
        elif not each.is_declaration:
            each.linkage = "internal"
    return module


def _declared_members(owner: Any, variant: Variant) -> tuple[Form, ...]:
    """The forms of a function's parameters, or of a named tuple's fields."""
    hints = get_type_hints(owner, include_extras=True)
    return tuple(_declared(hint, variant) for name, hint in hints.items() if name != "return")


def _declared(hint: Any, variant: Variant) -> Form:
    if get_origin(hint) is Annotated:
        _, element, *dimensions = get_args(hint)
        dtype = np.dtype(variant.get(element, element))
        return ArrayForm(dtype, dimensions[0] if dimensions else 1)
    if get_origin(hint) is tuple:
        return TupleForm(tuple, tuple(_declared(each, variant) for each in get_args(hint)))
    if issubclass(hint, tuple):
        return TupleForm(hint, _declared_members(hint, variant))
    assert hint is int, f"a kernel cannot take {hint}"
    return None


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
    gc.disable()  # the process is brief, and collecting would take a fifth of it
    write_file(Path(sys.argv[2]), lowered(sys.argv[1]))
