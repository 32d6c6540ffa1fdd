// Compile the site's Python to bytecode, in the Pyodide that will run it: node bytecode.mjs FOLDER

import { pathToFileURL } from "node:url";

const [folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/site", folder);
// Others' docstrings are dropped, to save their size. Ours are kept, with our assertions.
pyodide.runPython(`
    import compileall
    from py_compile import PycInvalidationMode
    from pathlib import Path

    for name, level in ("library", 2), ("packages", 2), ("meshes", 2), ("own", 0):
        for path in Path("/site", name).rglob("*.py"):
            compiled = path.with_suffix(".pyc")
            is_new = not compiled.exists() or compiled.stat().st_mtime < path.stat().st_mtime
            if is_new and not {"tests", "f2py", "examples"} & set(path.parts):
                assert compileall.compile_file(
                    path,
                    quiet=1,
                    legacy=True,
                    optimize=level,
                    stripdir=f"/site/{name}",
                    invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
                )
`);
