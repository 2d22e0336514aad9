"""Run folders. Each run gets its own, and an interrupted run is taken up again by the same command."""

import json
import shutil
import sys
import tempfile
from datetime import datetime
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from stslib.files import atomic
from stslib.provenance import versions

FORMAT = 1
CHECKPOINTS = "checkpoints"
REPORT = "report.html"


class RunFolder:
    """A folder under `root` that no other process is using, described by its `run.json`."""

    def __init__(self, root: Path, notebooks: list[str], parameters: dict[str, Any]) -> None:
        self.record = {"format": FORMAT, "notebooks": notebooks, "parameters": parameters, "versions": versions()}
        root.mkdir(parents=True, exist_ok=True)
        unfinished = self._describe(finished=False).encode()
        for described in sorted(root.glob("*/run.json"), reverse=True):
            resumable = (described.parent / CHECKPOINTS).is_dir() and described.read_bytes() == unfinished
            if resumable and self._claim(described.parent):
                print(f"Resuming the interrupted run in {self.path}", file=sys.stderr)
                return
        self._claim(Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y-%m-%d-%H%M%S}-", dir=root)))
        self._write(finished=False)

    def _claim(self, path: Path) -> bool:
        self.path = path.resolve()
        self.lock = FileLock(self.path / ".lock", blocking=False, is_singleton=True)  # a kernel may claim it again
        try:
            self.lock.acquire()
        except Timeout:
            return False
        return True

    def _describe(self, finished: bool) -> str:
        return json.dumps(self.record | {"finished": finished}, indent=2, sort_keys=True) + "\n"

    def _write(self, finished: bool) -> None:
        with atomic(self.path / "run.json") as draft:
            draft.write_bytes(self._describe(finished).encode())

    def finish(self) -> None:
        """Mark the run as whole, and drop its checkpoints."""
        self._write(finished=True)
        shutil.rmtree(self.path / CHECKPOINTS, ignore_errors=True)
        self.lock.release(force=True)
