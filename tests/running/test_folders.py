import json
import subprocess
import sys

from stslib.running.folders import CHECKPOINTS, RunFolder

OPEN = """import pathlib, sys
from stslib.running.folders import RunFolder
print(RunFolder(pathlib.Path(sys.argv[1]), ["06"], {"seed": 0}).path)"""


def opened_by_another_process(root):
    return subprocess.check_output([sys.executable, "-c", OPEN, root], text=True).strip()


def test_only_an_abandoned_run_with_the_same_parameters_is_resumed(tmp_path):
    run = RunFolder(tmp_path, ["06"], {"seed": 0})
    (run.path / CHECKPOINTS).mkdir()
    assert opened_by_another_process(tmp_path) != str(run.path)
    run.lock.release()
    assert opened_by_another_process(tmp_path) == str(run.path)
    assert RunFolder(tmp_path, ["06"], {"seed": 1}).path != run.path
    run.finish()
    assert RunFolder(tmp_path, ["06"], {"seed": 0}).path != run.path
    record = json.loads((run.path / "run.json").read_text())
    assert (record["format"], record["finished"], record["parameters"]) == (1, True, {"seed": 0})
