"""Hold the libraries in the macOS wheels to what macOS asks, and to their Linux twins."""

import sys
from pathlib import Path
from zipfile import ZipFile

import lief


def libraries(tag):
    (path,) = Path(sys.argv[1]).glob(f"*{tag}.whl")
    with ZipFile(path) as wheel:
        names = [name for name in wheel.namelist() if "/compiled/" in name]
        return {Path(name).stem: lief.parse(wheel.read(name)) for name in names}


for tag, twin_tag, processor, oldest in [
    ("macosx_11_0_arm64", "manylinux*aarch64", "ARM64", [11, 0]),
    ("macosx_10_13_x86_64", "manylinux*x86_64", "X86_64", [10, 13]),
]:
    own, twins = libraries(tag), libraries(twin_tag)
    assert own.keys() == twins.keys() != set()
    for name, library in own.items():
        exported = {symbol.name.removeprefix("_") for symbol in library.exported_symbols}
        imported = {symbol.name for symbol in library.imported_symbols}
        assert exported >= {function.name for function in twins[name].exported_functions} != set()
        assert imported <= {"_memset", "_memcpy", "_bzero", "___bzero", "dyld_stub_binder"}, (
            imported
        )
        assert (library.header.cpu_type.name, library.header.file_type.name) == (processor, "DYLIB")
        assert [each.name for each in library.libraries][1:] == ["/usr/lib/libSystem.B.dylib"]
        minimum = library.build_version.minos if library.has_build_version else None
        assert list(minimum or library.version_min.version)[:2] == oldest
        assert library.has_code_signature or processor != "ARM64"  # which refuses unsigned code
        print(f"{tag}: {name} is sound")
