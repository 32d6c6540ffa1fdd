// Run pytest in Pyodide: node in_pyodide.mjs PYODIDE_FOLDER SITE_PACKAGES PYTEST_ARGUMENT...

import { pathToFileURL } from "node:url";

const [runtime, packages, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONPATH: "/packages", HOME: "/home/pyodide" } });
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/project", process.cwd());
pyodide.FS.chdir("/project");
process.exit(pyodide.runPython("import pytest; lambda options: int(pytest.main(list(options)))")(options));
