"""`stslib explain`."""

from argparse import Namespace

import stslib


def main(options: Namespace) -> None:
    """Print the system's account of the pair."""
    print(stslib.explain(options.first, options.second, options.system))
