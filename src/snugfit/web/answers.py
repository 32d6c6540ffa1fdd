"""The right half of the page: questions about the puzzle, and their answers."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from nicegui import background_tasks, ui

from snugfit.core.document import Document, Marked
from snugfit.core.errors import SnugfitError, Stopped
from snugfit.core.puzzle import Puzzle, Solutions
from snugfit.core.search import Options, Progress
from snugfit.core.solution import Solution
from snugfit.core.styled import plural
from snugfit.core.wording import count_lines, estimate_lines, uniqueness_line
from snugfit.web import viewer, widgets
from snugfit.web.workspace import Workspace

# What to say, what to draw, and which cells to ring.
Answer = tuple[str, Sequence[Document], Marked]


class Answers:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._cancel = widgets.new_cancel()
        self._progress: Progress | None = None
        self._stream: Solutions[Any] | None = None
        self._shown = 0
        self._turn = 0  # an answer that arrives after the turn has moved on is dropped

        widgets.heading("Solutions")
        questions = {"Solve": self._solve, "Next solution": self._next, "Count": self._count}
        questions |= {"Estimate": self._estimate, "Unique?": self._unique, "Hint": self._hint}
        with ui.row().classes("gap-2"):
            self._buttons = {
                name: ui.button(name, on_click=partial(self._ask, question)).props(
                    "no-caps unelevated"
                )
                for name, question in questions.items()
            }
        self._assemble = ui.checkbox("Only those that straight slides can put together")
        with (
            ui.expansion("Your work so far, for a hint")
            .classes("w-full")
            .props("dense") as self._work_box
        ):
            self._work = ui.textarea("A grid with ? for each undecided cell").props("outlined")
            self._work.classes("w-full puzzle-text")
        with ui.row().classes("w-full items-center no-wrap") as self._waiting:
            self._bar = ui.linear_progress(show_value=False, size="8px").classes("flex-1")
            self._found = ui.label()
            ui.button("Cancel", on_click=self.cancel).props("no-caps outline")
        self._error = widgets.error_label()
        self._result = ui.label().classes("result").props("role=status")
        self._pictures = ui.column().classes("w-full")
        ui.timer(0.25, self._show_progress)
        ui.context.client.on_delete(self.cancel)
        workspace.listeners.append(self._reset)
        self._reset()

    def cancel(self) -> None:
        self._cancel.set()

    def _reset(self) -> None:
        """Whatever was being asked is about a puzzle that is gone."""
        self.cancel()
        self._turn, self._stream = self._turn + 1, None
        self._error.text = self._result.text = ""
        self._set_busy(False)
        puzzle = self._workspace.draft.puzzle
        self._buttons["Hint"].visible = self._work_box.visible = bool(puzzle and puzzle._has_hints)
        self._assemble.visible = bool(puzzle and "assemble" in puzzle._options)
        self._buttons["Estimate"].visible = bool(puzzle and puzzle._uses_threads)
        background_tasks.create(self._draw([puzzle] if puzzle else [], (), self._turn, delay=0.2))

    def _ask(self, question: Callable[[Puzzle[Any], Options], Answer]) -> Awaitable[None]:
        if question != self._next:
            self._stream, self._cancel = None, widgets.new_cancel()
        self._turn += 1
        self._error.text = self._result.text = ""
        self._set_busy(True)
        return self._answer(question, self._cancel, self._turn)

    async def _answer(
        self, question: Callable[[Puzzle[Any], Options], Answer], cancel: threading.Event, turn: int
    ) -> None:
        puzzle, complaint = self._workspace.draft.puzzle, ""
        assert puzzle
        answer: Answer = "", [puzzle], ()
        options: Options = {"cancel": cancel, "progress": partial(setattr, self, "_progress")}
        if self._assemble.visible and self._assemble.value and question != self._estimate:
            options["assemble"] = True
        try:
            answer = await asyncio.to_thread(question, puzzle, options)
        except Stopped as stopped:
            answer = (
                f"Cancelled, with at least {plural(stopped.at_least, 'solution')}.",
                [puzzle],
                (),
            )
        except Exception as error:
            complaint = str(error) if isinstance(error, SnugfitError) else f"This failed: {error!r}"
        if turn == self._turn:
            await self._draw(answer[1], answer[2], turn)
        if turn == self._turn:
            self._result.text, self._error.text = answer[0], complaint
            self._set_busy(False)

    def _solve(self, puzzle: Puzzle[Any], options: Options) -> Answer:
        self._stream, self._shown = puzzle.solutions(**options), 0
        return self._next(puzzle, options)

    def _next(self, puzzle: Puzzle[Any], options: Options) -> Answer:
        stream = self._stream
        assert stream
        if solution := next(stream, None):
            self._shown += 1
            return f"Solution {self._shown}", [solution], ()
        self._stream = None
        if stream.reason:
            return f"No solution: {stream.reason}.", [puzzle], ()
        return (
            f"That is all: {plural(self._shown, 'solution')}{puzzle._counted_as(None)}.",
            [puzzle],
            (),
        )

    def _count(self, puzzle: Puzzle[Any], options: Options) -> Answer:
        return (
            "\n".join(line.strip() for line in count_lines(puzzle.count(**options))),
            [puzzle],
            (),
        )

    def _estimate(self, puzzle: Puzzle[Any], options: Options) -> Answer:
        return "\n".join(estimate_lines(puzzle.estimate(**options))), [puzzle], ()

    def _unique(self, puzzle: Puzzle[Any], options: Options) -> Answer:
        verdict = puzzle.unique(**options)
        line = uniqueness_line(verdict, puzzle._counted_as(None), mark="ring")
        return line, verdict.solutions or [puzzle], verdict.differing

    def _hint(self, puzzle: Puzzle[Any], options: Options) -> Answer:
        hint = puzzle.hint((self._work.value or "").strip() or None, **options)
        return hint.message, [puzzle], hint.cells

    async def _draw(
        self, documents: Sequence[Document], marked: Marked, turn: int, delay: float = 0
    ) -> None:
        await asyncio.sleep(delay)  # while someone is painting, only the last state is drawn
        addresses = [
            await widgets.picture_address(d, marked) for d in documents if turn == self._turn
        ]
        if turn != self._turn or self._pictures.is_deleted:
            return
        with self._pictures.clear():
            for document, address in zip(documents, addresses, strict=True):
                if not isinstance(document, Solution):
                    widgets.image(address, "The puzzle")
                    continue
                if len(documents) == 1 and (solid := document._solid()):
                    viewer.show(solid)
                widgets.image(address, "The solution")
                widgets.download_menu("Download solution", document, self._error.set_text)
                with ui.expansion("As text").classes("w-full").props("dense"):
                    ui.label(str(document)).classes(
                        "font-mono whitespace-pre overflow-x-auto max-w-full solution-text"
                    )

    def _set_busy(self, busy: bool) -> None:
        self._waiting.visible, self._progress = busy, None
        for name, button in self._buttons.items():
            can_go_on = name != "Next solution" or (self._stream and not self._cancel.is_set())
            button.set_enabled(bool(self._workspace.draft.puzzle and not busy and can_go_on))
        self._show_progress()

    def _show_progress(self) -> None:
        if self._waiting.visible:
            progress = self._progress
            self._bar.props["indeterminate"] = not progress or progress.fraction is None
            self._bar.value = (progress and progress.fraction) or 0
            self._found.text = f"{progress.found:,} found" if progress else "Searching"
