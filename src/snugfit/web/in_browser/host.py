"""What a worker's script offers to the Python in it. `engine/worker.js` has the other side."""

from typing import Protocol


class Host(Protocol):
    cores: int

    def report(self, state: str) -> None:
        """Send the page the running job's state, as JSON."""

    def isCancelled(self) -> bool: ...

    def hasMailbox(self) -> bool:
        """Whether other workers' answers can reach this one while it is busy."""

    def delegate(self, ticket: str, batch: bytes) -> None: ...

    def collect(self, ticket: str) -> str | None:
        """A batch's outcome in base 64, "" if no worker was free, or None if it is not in."""
