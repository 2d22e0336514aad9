"""`stslib run`."""

from argparse import Namespace

from stslib.running.runner import run_notebooks


def main(options: Namespace) -> None:
    """Run the notebooks."""
    run_notebooks(options.notebooks, dict(options.parameter), options.runs)
