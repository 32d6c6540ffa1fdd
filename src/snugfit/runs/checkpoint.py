"""A run's state in an SQLite file, from which the same command can resume.

A run that has been planned has three tables. `plan` has one row: the task's identity, and
compressed JSON notes that say what the jobs refer to. `jobs` has the jobs still open. `progress`
has one row: the tallies so far as JSON, and a digest of all the rest, since SQLite cannot see
damage to content. Until then the only table is `sweeps`, with a row for each sweep that has begun.

That is version 3. Version 2 had no `sweeps` and only numbers as its tallies' keys, and version 1 no
`path` in its jobs either. Both are read as they are.
"""

import hashlib
import json
import sqlite3
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from snugfit.core.errors import Failure, InputError, SnugfitError, Stopped
from snugfit.kernels.cover.sweep.engine import Snapshot
from snugfit.runs.jobs import Job, Key

FORMAT_VERSION = 3
_APPLICATION_ID = 0x736E7567  # "snug"
_JOBS = "jobs (part INTEGER, weight INTEGER, taken TEXT, banned TEXT, effort REAL, path TEXT)"
_TABLES = ("plan (identity TEXT, notes BLOB)", _JOBS, "progress (state TEXT, digest TEXT)")
_SWEEPS = "sweeps (key TEXT PRIMARY KEY, identity TEXT, sizes TEXT, states BLOB, crc32 INTEGER)"
_LEAST_INTERVAL = 1.0
_INTERVAL_IN_SAVES = 100  # so that saving takes about a hundredth of the time at most


@dataclass
class State:
    """How far a run has come. The open jobs hold exactly what the tallies lack."""

    jobs: list[Job]
    tallies: Counter[Key] = field(default_factory=Counter)
    effort: float = 0
    output: dict[str, Any] = field(default_factory=dict)  # what a Recorder says it has kept


class Checkpoint:
    def __init__(self, database: sqlite3.Connection, identity: object) -> None:
        self._database = database
        self._identity = hashlib.sha256(json.dumps(identity).encode()).hexdigest()
        self._notes = b""
        self._next_save = 0.0

    def load(self) -> tuple[Any, State] | None:
        """The notes and the state, or None if the run has yet to be planned."""
        query = self._database.execute
        if not self._tables():
            return None
        if query("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
            raise InputError("this is not a snugfit checkpoint")
        if (version := query("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
            raise InputError(f"this checkpoint has format {version}, which needs a newer snugfit")
        if self._tables() == ["sweeps"]:
            for (identity,) in query("SELECT identity FROM sweeps").fetchall():
                self._require_own(identity)
            return None
        try:
            ((identity, self._notes),) = query("SELECT * FROM plan")
            ((progress, digest),) = query("SELECT * FROM progress")
            rows = query("SELECT * FROM jobs ORDER BY rowid").fetchall()
            is_sound = digest == self._digest(identity, rows, progress)
        except (ValueError, TypeError):
            is_sound = False
        if not is_sound or query("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise InputError("this checkpoint is damaged")
        self._require_own(identity)
        jobs = [_job_of(*row) for row in rows]
        values = json.loads(progress)
        tallies = Counter({_as_tuples(key): int(tally, 16) for key, tally in values["tallies"]})
        state = State(jobs, tallies, values["effort"], values["output"])
        return json.loads(zlib.decompress(self._notes)), state

    def begin(self, notes: Any, state: State) -> None:
        """Record a plan, in the place of all that was there."""
        self._notes = zlib.compress(json.dumps(notes).encode())
        with self._saving() as query:
            for name in self._tables():
                query(f"DROP TABLE {name}")
            for table in _TABLES:
                query(f"CREATE TABLE {table}")
            query("INSERT INTO plan VALUES (?, ?)", (self._identity, self._notes))
            self._write(state)

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._next_save

    def save(self, state: State) -> None:
        with self._saving():
            self._write(state)

    def load_sweep(self, key: str) -> Snapshot | None:
        if "sweeps" not in self._tables():
            return None
        query = "SELECT sizes, states, crc32 FROM sweeps WHERE key = ?"
        for sizes, states, checksum in self._database.execute(query, (key,)).fetchall():
            if checksum != zlib.crc32(states, zlib.crc32(sizes.encode())):
                raise InputError("this checkpoint is damaged")
            return Snapshot(json.loads(sizes), states)
        return None

    def save_sweep(self, key: str, snapshot: Snapshot) -> None:
        with self._saving() as query:
            sizes = json.dumps(snapshot.sizes)
            checksum = zlib.crc32(snapshot.states, zlib.crc32(sizes.encode()))
            query(f"CREATE TABLE IF NOT EXISTS {_SWEEPS}")
            row = key, self._identity, sizes, snapshot.states, checksum
            query("INSERT OR REPLACE INTO sweeps VALUES (?, ?, ?, ?, ?)", row)

    @contextmanager
    def _saving(self) -> Iterator[Callable[..., object]]:
        """One transaction, which is on the disk when the block ends."""
        began, query = time.monotonic(), self._database.execute
        query("BEGIN")
        query(f"PRAGMA application_id = {_APPLICATION_ID}")
        query(f"PRAGMA user_version = {FORMAT_VERSION}")
        yield query
        query("COMMIT")
        ended = time.monotonic()
        interval = max(_LEAST_INTERVAL, _INTERVAL_IN_SAVES * (ended - began))
        self._next_save = ended + min(interval, 60)

    def _write(self, state: State) -> None:
        database = self._database
        rows = [_row_of(job) for job in state.jobs]
        tallies = [(part, hex(tally)) for part, tally in state.tallies.items()]
        progress = json.dumps({"tallies": tallies, "effort": state.effort, "output": state.output})
        database.execute("DROP TABLE jobs")
        database.execute(f"CREATE TABLE {_JOBS}")
        database.execute("DELETE FROM progress")
        database.executemany("INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?)", rows)
        digest = self._digest(self._identity, rows, progress)
        database.execute("INSERT INTO progress VALUES (?, ?)", (progress, digest))

    def _tables(self) -> list[str]:
        query = "SELECT name FROM sqlite_master WHERE type != 'index'"
        return [name for (name,) in self._database.execute(query)]

    def _require_own(self, identity: str) -> None:
        if identity != self._identity:
            raise InputError("this checkpoint belongs to another puzzle or command")

    def _digest(self, identity: str, rows: list[Any], progress: str) -> str:
        content = self._notes + json.dumps([identity, rows, progress]).encode()
        return hashlib.sha256(content).hexdigest()


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _row_of(job: Job) -> tuple[Any, ...]:
    taken, banned, path = map(json.dumps, job.branch)
    return job.part, job.weight, taken, banned, float(job.effort), path


def _job_of(
    part: int, weight: int, taken: str, banned: str, effort: float, path: str = "[]"
) -> Job:
    lists = [tuple(json.loads(text)) for text in (taken, banned, path)]
    return Job(part, weight, lists[0], lists[1], effort, lists[2])


@contextmanager
def opened(path: str | Path, identity: object) -> Iterator[Checkpoint]:
    """Hold a checkpoint, locked against other runs. `identity` is JSON that describes the task."""
    file = Path(path).resolve()  # so that no name can mean one of SQLite's special databases
    is_new = not file.exists()
    try:
        with closing(sqlite3.connect(file, timeout=0, isolation_level=None)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            database.execute("BEGIN EXCLUSIVE")
            database.execute("ROLLBACK")
            try:
                yield Checkpoint(database, identity)
            finally:
                database.close()
                if is_new and not file.stat().st_size:  # nothing was saved, so leave no trace
                    file.unlink()
    except sqlite3.Error as error:
        raise _explained(error, str(path)) from None
    except InputError as error:
        error.source = error.source or str(path)
        raise
    except (Stopped, KeyboardInterrupt, Failure) as error:
        error.add_note(f"to resume from {path}, run the same command again")
        raise


def _explained(error: sqlite3.Error, path: str) -> SnugfitError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        advice = "the last saved state is safe, so free some space and run the same command again"
        return Failure(f"{path}: cannot save the checkpoint ({error}); {advice}")
    if name.startswith("SQLITE_BUSY"):
        return InputError("this checkpoint is in use by another run", path)
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_PERM")):
        return InputError("cannot open this file for writing", path)
    return InputError(f"this checkpoint is damaged, or is none ({error})", path)
