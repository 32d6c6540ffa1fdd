"""The front of a booklet: for each set of rules in it, their words and a solved example."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from snugfit.core.grouping import grouped
from snugfit.kinds.protocols import Rules
from snugfit.kinds.puzzle import Puzzle
from snugfit.kinds.solution import Solution
from snugfit.kinds.writing import kind_of, picture_of
from snugfit.pictures import galleries
from snugfit.pictures.galleries import Exhibit
from snugfit.pictures.handouts import TEXT_SIZE, Handout
from snugfit.pictures.paragraphs import bulleted
from snugfit.pictures.picture import stacked
from snugfit.text.wording import listed

_GAP = 24


def add_rules(handout: Handout, puzzles: Sequence[Puzzle[Any]]) -> None:
    sections: dict[tuple[str, ...], dict[int, Puzzle[Any]]] = {}
    rules: dict[int, Rules] = {}
    for number, puzzle in enumerate(puzzles, 1):
        rules[number] = kind_of(puzzle).rulebook().rules_in_words(puzzle)
        sections.setdefault(tuple(rules[number].general), {})[number] = puzzle
    for position, (general, own) in enumerate(sections.items()):
        first = own[min(own)]
        scope = f" for {_puzzles_numbered(list(own))}" if len(own) < len(puzzles) else ""
        parts = [handout.heading(f"{kind_of(first).label}: the rules{scope}")]
        for rule in [*general, *_merged({number: rules[number].particular for number in own})]:
            parts += bulleted(rule, handout.width, TEXT_SIZE)
        if key := rules[min(own)].key:
            parts.append(key.fitted(handout.width, handout.height).lowered(12))
        if example := _example(first, puzzles):
            unsolved = Exhibit(picture_of(example.puzzle), "An example")
            solved = Exhibit(picture_of(example), "Its solution")
            parts.append(galleries.pair(handout, unsolved, solved).lowered(14))
        # Rules stay with their example, but the title is not left alone on its page.
        if position and stacked(parts).height + _GAP > handout.room:
            handout.turn_page()
        handout.add_each(parts, _GAP)


def _merged(rules: Mapping[int, Sequence[str]]) -> list[str]:
    """Give each sentence once. If it is not true of all the puzzles, say of which it is."""
    holders = grouped((sentence, n) for n, sentences in rules.items() for sentence in sentences)
    shared, others = [], []
    for sentence, numbers in holders.items():
        if len(numbers) == len(rules):
            shared.append(sentence)
        else:
            others.append(f"In {_puzzles_numbered(numbers)}: {sentence}")
    return shared + others


def _puzzles_numbered(numbers: Sequence[int]) -> str:
    """Words such as "puzzles 1 to 4 and 7"."""
    words: list[object] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        words += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    noun = "puzzle" if len(numbers) == 1 else "puzzles"
    return f"{noun} {listed(words, len(words))}"


def _example(like: Puzzle[Any], puzzles: Sequence[Puzzle[Any]]) -> Solution | None:
    """A solved example that looks like none of the puzzles, whatever labels their boards have."""
    for example in kind_of(like).rulebook().examples(like):
        picture = picture_of(example)
        if all(picture != picture_of(each) for each in puzzles if each.kind == like.kind):
            solution: Solution | None = example.solve()
            return solution
    return None
