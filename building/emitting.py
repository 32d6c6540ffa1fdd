"""Optimise bitcode, and write it as object code for one processor.

    python -m building.emitting BITCODE TRIPLE PROCESSOR FEATURES OUTPUT

It is a process of its own, since llvmlite lets only one thread work at a time.
"""

import sys
from pathlib import Path

from llvmlite import binding

from snugfit.core.files import write_file


def object_code(bitcode: bytes, triple: str, processor: str, features: str) -> bytes:
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(triple).create_target_machine(
        processor, features, opt=3, reloc="pic", codemodel="default"
    )
    module = binding.parse_bitcode(bitcode)
    module.triple, module.data_layout = triple, str(machine.target_data)
    for function in module.functions:
        if "windows" in triple and function.linkage.name == "external":
            function.storage_class = "default" if function.is_declaration else "dllexport"
    passes = binding.create_pass_builder(machine, binding.create_pipeline_tuning_options(3))
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


if __name__ == "__main__":
    source, triple, processor, features, output = sys.argv[1:]
    write_file(Path(output), object_code(Path(source).read_bytes(), triple, processor, features))
