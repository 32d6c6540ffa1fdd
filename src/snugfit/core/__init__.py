"""Questions, searches, results, errors and files: what every other package builds on."""
