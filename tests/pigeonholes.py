"""A SAT call that never ends. Run as a script, this is the command with such calls.

A hard puzzle would do only until the solver or the machine got faster, but every resolution proof
that n + 1 pigeons do not fit in n holes is exponentially long.
"""

from snugfit.cli import main
from snugfit.kernels.sat.formula import Formula

HOLES = 30


class EndlessFormula(Formula):
    def __init__(self, search):
        super().__init__(search)
        pigeons = [self.choice(HOLES) for _ in range(HOLES + 1)]
        for hole in zip(*pigeons, strict=True):
            self.at_most(hole, 1)


def use_for_hooks(patch):
    patch.setattr("snugfit.pencil.hooks.encode.new_formula", EndlessFormula)


if __name__ == "__main__":
    from pytest import MonkeyPatch

    use_for_hooks(MonkeyPatch())
    main()
