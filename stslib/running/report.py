"""One self-contained HTML page from a run's executed notebooks."""

import re
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert import HTMLExporter

from stslib.files import atomic

STYLE = ".jp-RenderedMarkdown pre { font-family: monospace } math[display=block] { margin: 0.6em }"
MATHEMATICS = re.compile(r"(\$\$?)([^$]+)\1")


def _mathml(found: re.Match[str]) -> str:
    """Browsers typeset MathML themselves, so the page needs no script from the network."""
    latex = re.sub(r"\\tag\{(.*?)\}", r"\\qquad (\1)", found[2])
    return convert(latex, display="block" if found[1] == "$$" else "inline")


def write_report(notebooks: list[Path], target: Path) -> Path:
    """The notebooks one after another, with their figures embedded and without their progress messages."""
    parts = [nbformat.read(path, as_version=4) for path in notebooks]
    joined = nbformat.v4.new_notebook(metadata=parts[0].metadata)
    joined.cells = [cell for part in parts for cell in part.cells]
    for number, cell in enumerate(joined.cells):
        cell.id = f"cell-{number}"
        if cell.cell_type == "markdown":
            cell.source = MATHEMATICS.sub(_mathml, cell.source)
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
            for output in cell.outputs:
                if "image/png" in output.get("data", {}):
                    output.metadata.setdefault("image/png", {}).setdefault("alt", "A figure drawn by the cell above")
    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
    page, _ = exporter.from_notebook_node(joined, resources={"metadata": {"name": "stslib report"}})
    soup = BeautifulSoup(page, "html.parser")
    for script in soup("script"):
        script.decompose()
    soup("head")[0].append(soup.new_tag("style", string=STYLE))
    with atomic(target) as draft:
        draft.write_text(str(soup), "utf-8")
    return target
