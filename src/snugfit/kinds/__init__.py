"""The registry of kinds. A new kind is one folder here and one line below."""

from snugfit.kinds import cover, hooks, icosoku, lits, packing

# In the order in which they are asked to recognise a text: almost anything can be a LITS grid.
KINDS = {
    kind.name: kind
    for kind in (
        icosoku.KIND,
        packing.KIND,
        hooks.KIND,
        cover.KIND,
        lits.KIND,
    )
}
