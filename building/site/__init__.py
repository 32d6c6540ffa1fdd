"""Building the static site, in which the page runs the package on Pyodide."""
