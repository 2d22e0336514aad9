"""A report that a notebook builds as it goes: each part is shown at once, and kept for one self-contained page."""

import base64
import tempfile
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from stslib.corpora.output import free_name, write_table
from stslib.corpora.tables import Table
from stslib.errors import StsError
from stslib.files import atomic
from stslib.running.folders import REPORT
from stslib.systems.reasons import printable

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 58rem; margin: 2rem auto; padding: 0 1rem; color: #222 }
h2 { margin-top: 2rem; border-bottom: 1px solid #ccc }
table { border-collapse: collapse; margin: 1rem 0; font-variant-numeric: tabular-nums }
th, td { padding: 0.2rem 0.7rem; border-bottom: 1px solid #ddd; text-align: right }
tbody th { text-align: left }
p, td { overflow-wrap: anywhere }
pre { white-space: pre-wrap; background: #f5f5f5; padding: 0.8rem }
img { max-width: 100%; zoom: 0.62 }
"""


class Report:
    """Tables, figures and the page go into `folder`. Without one, they are only shown."""

    def __init__(self, title: str, folder: str | None) -> None:
        if not folder:
            self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(folder or self._scratch.name)
        self.title, self.parts = title, [f"<h1>{escape(title)}</h1>"]

    def section(self, heading: str) -> None:
        """A heading, for the page alone: the notebook has its own."""
        self.parts.append(f"<h2>{escape(heading)}</h2>")

    def say(self, *lines: str) -> None:
        """Lines of plain text."""
        for line in filter(None, lines):
            print(printable(line))
            self.parts.append(f"<p>{escape(line)}</p>")

    def scores(self, given: Table, scores: pd.DataFrame) -> None:
        """Keep the user's rows with a column for each system, in `scores.csv`."""
        target = self.folder / "scores.csv"
        if target.resolve() == Path(given.name).expanduser().resolve():
            raise StsError(f"{target} is the input file, and would be replaced. Give another output folder.")
        columns = {free_name(given.rows.columns, name): scores[name].to_numpy().round(6) for name in scores}
        write_table(pd.concat([given.rows, pd.DataFrame(columns, given.rows.index)], axis=1), target)

    def table(self, name: str, table: pd.DataFrame) -> None:
        """A table, also kept as CSV."""
        print(table.to_string(float_format="{:.3f}".format, na_rep="-"))
        self.parts.append(table.to_html(float_format="{:.3f}".format, na_rep="-", border=0))
        write_table(table.reset_index(names="name"), self.folder / "tables" / f"{name}.csv")

    def figure(self, name: str, draw: Callable[[Any, Path], None], data: Any) -> None:
        """A figure, also kept as PDF and PNG."""
        target = self.folder / "figures" / name
        draw(data, target)
        encoded = base64.b64encode(target.with_suffix(".png").read_bytes()).decode()
        self.parts.append(f'<img alt="{escape(draw.__doc__ or name)}" src="data:image/png;base64,{encoded}">')

    def explanation(self, explanation: Any) -> None:
        """What a system's `explain` returned."""
        display(explanation)
        self.parts.append(explanation._repr_html_())

    def save(self) -> Path:
        """Write the page. It has no script, and loads nothing."""
        head = f'<meta charset="utf-8"><title>{escape(self.title)}</title><style>{STYLE}</style>'
        with atomic(self.folder / REPORT) as draft:
            draft.write_text(
                f'<!DOCTYPE html>\n<html lang="en">{head}\n' + "\n".join(self.parts) + "\n</html>\n", "utf-8"
            )
        return self.folder / REPORT
