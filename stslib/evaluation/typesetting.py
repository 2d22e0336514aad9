"""Tables as CSV, booktabs LaTeX and Markdown, and the blocks of the manual that hold them."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from stslib.errors import StsError
from stslib.files import atomic

Tables = dict[str, tuple[str, pd.DataFrame]]  # by name: a caption and a table
INTERVAL = "95% interval"
BLOCK = re.compile(r"(<!-- ([\w-]+) -->\n).*?(<!-- /\2 -->)", re.DOTALL)
PICTURES = {"headline": "\n![Pearson's r on 2016 by domain, ours beside the paper's](figures/by-domain-2016.png)\n"}
WRAPPED = {"claim": "0.31", "figure": "0.14"}  # columns of prose, and their shares of the line
LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "−": "$-$", "–": "--", "[": "{[}"}
)


def _cell(value: Any, places: int) -> str:
    if not isinstance(value, float):
        return str(value)
    return "" if pd.isna(value) else f"{value:z.{places}f}".replace("-", "−")


def as_text(table: pd.DataFrame) -> pd.DataFrame:
    """Every cell as it is printed. `low` and `high` become one interval, and a repeated outer label is left blank."""
    flat = table.reset_index()
    places = {column: 4 if "sd" in flat and not str(column).startswith("p (") else 3 for column in flat}
    text = pd.DataFrame({column: [_cell(value, places[column]) for value in flat[column]] for column in flat})
    if "verdict" in text:  # some claims rest on counts
        text.update(text[["paper", "ours", "low", "high"]].replace(r"\.000$", "", regex=True))
    if "low" in text:
        text["low"] = ("[" + text["low"] + ", " + text["high"] + "]").replace("[, ]", "")
        text = text.rename(columns={"low": INTERVAL}).drop(columns="high")
    outer = text.columns[0]
    return text.assign(**{outer: text[outer].mask(text[outer] == text[outer].shift(), "")})


def _is_numeric(table: pd.DataFrame, column: str) -> bool:
    return column == INTERVAL or (column in table and pd.api.types.is_numeric_dtype(table[column]))


def markdown(table: pd.DataFrame) -> str:
    """A pipe table."""
    text = as_text(table)
    rule = ["---:" if _is_numeric(table, column) else "---" for column in text]
    rows = [list(text), rule, *text.to_numpy().tolist()]
    return "".join("| " + " | ".join(re.sub(r"[\\|<]", r"\\\g<0>", cell) for cell in row) + " |\n" for row in rows)


def latex(name: str, caption: str, table: pd.DataFrame) -> str:
    """A `table` environment that needs only the booktabs package."""
    text = as_text(table)
    layout = "".join(
        rf"p{{{WRAPPED[c]}\linewidth}}" if c in WRAPPED else "r" if _is_numeric(table, c) else "l" for c in text
    )

    def line(cells: list[str]) -> str:
        escaped = (
            r"\raggedright " * (c in WRAPPED) + cell.translate(LATEX) for c, cell in zip(text, cells, strict=True)
        )
        return " & ".join(escaped) + r" \\"

    lines = [r"\begin{table}[htbp]", r"\centering\footnotesize\setlength{\tabcolsep}{4pt}"]
    lines += [
        rf"\caption{{{caption.translate(LATEX)}}}\label{{tab:{name}}}\smallskip",
        rf"\begin{{tabular}}{{{layout}}}",
    ]
    lines += [r"\toprule", line(list(text)), r"\midrule"]
    for row, cells in enumerate(text.to_numpy().tolist()):
        begins_group = row and cells[0] and (table.index.nlevels > 1 or text.columns[0] in WRAPPED)
        lines += [r"\addlinespace"] * bool(begins_group) + [line(cells)]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", r"\end{table}", ""])


def files(tables: Tables) -> dict[str, str]:
    """Each table's CSV and LaTeX by their file names, and `tables.tex`, a document of them all."""
    texts = {}
    for name, (caption, table) in tables.items():
        texts[f"{name}.csv"] = table.to_csv(float_format="{:z.5f}".format, lineterminator="\n")
        texts[f"{name}.tex"] = latex(name, caption, table)
    document = [r"\documentclass{article}", r"\usepackage[a4paper,margin=15mm]{geometry}", r"\usepackage{booktabs}"]
    document += [r"\begin{document}", *(rf"\input{{{name}}}" for name in tables), r"\end{document}", ""]
    return texts | {"tables.tex": "\n".join(document)}


def renewed(page: str, tables: Tables) -> str:
    """The page, with each block from `<!-- name -->` to `<!-- /name -->` holding the table of that name."""

    def fill(block: re.Match[str]) -> str:
        if block[2] not in tables:
            raise StsError(f"A page asks for the table {block[2]!r}. Choose from {', '.join(tables)}.")
        caption, table = tables[block[2]]
        return f"{block[1]}{caption}\n\n{markdown(table)}{PICTURES.get(block[2], '')}{block[3]}"

    return BLOCK.sub(fill, page)


def write(folder: Path, texts: dict[str, str]) -> None:
    """Write each text under its name."""
    for name, text in texts.items():
        with atomic(folder / name) as draft:
            draft.write_bytes(text.encode())
