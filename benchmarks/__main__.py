"""usage: python -m benchmarks [--record] [SECTION...]

Prints each section as Markdown. With --record, it also replaces that section's figures in
docs/performance.md.
"""

import argparse
import re

from benchmarks import (
    big,
    burrs,
    designing,
    explaining,
    generating,
    grids,
    icosoku,
    long_runs,
    optimising,
    packing,
    processes,
    rivals,
    sequences,
    shading,
    site,
)
from benchmarks.common import DOCS, Missing

SECTIONS = {
    "starts": processes.starts,
    "rivals": rivals.beside_the_best,
    "cliffs": rivals.cliffs,
    "threads": rivals.two_threads,
    "vast": processes.vast,
    "site": site.visits,
    "packing": packing.beside_peers,
    "scaling": packing.scaling,
    "catalogue": packing.catalogue,
    "big": big.packings,
    "most": optimising.beside_cp_sat,
    "burrs": burrs.sliding,
    "turning": burrs.turning,
    "designing": designing.records,
    "sequences": sequences.strips,
    "piece-sets": designing.piece_sets,
    "cover": big.covers,
    "long-runs": long_runs.overheads,
    "lits": grids.lits,
    "lits-sizes": grids.lits_sizes,
    "explaining": explaining.lits,
    "shading": shading.corpus,
    "setting": shading.setting,
    "hooks": grids.hooks,
    "icosoku": icosoku.beside_peers,
    "generating": generating.times_and_grades,
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--record", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.sections or SECTIONS:
        print(f"\n## {name}\n", flush=True)
        try:
            text = "\n".join(SECTIONS[name](arguments.record))
        except Missing as missing:
            print(f"Skipped: {missing}")
            continue
        print(text, flush=True)
        if arguments.record:
            page = DOCS / "performance.md"
            before, rest = page.read_text().split(f"<!-- {name} -->")
            after = re.split("<!-- end -->", rest, maxsplit=1)[1]
            page.write_text(f"{before}<!-- {name} -->\n{text}\n<!-- end -->{after}")


if __name__ == "__main__":
    main()
