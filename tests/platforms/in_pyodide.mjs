// Run pytest in Pyodide: node in_pyodide.mjs PYODIDE_FOLDER SITE_PACKAGES PYTEST_ARGUMENT...

import { pathToFileURL } from "node:url";

// Node would also print the line of source, which in Pyodide is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error);
  process.exit(1);
});

const [runtime, packages, ...options] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/project", process.cwd());
pyodide.FS.chdir("/project");
pyodide.runPython("import sys; sys.path.append('/packages')");
const main = "import pytest; lambda options: int(pytest.main(list(options)))";
process.exit(pyodide.runPython(main)(options));
