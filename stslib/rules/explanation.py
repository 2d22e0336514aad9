"""Why a pair has its score, for a terminal and for a notebook."""

import dataclasses
from html import escape

from stslib.rules.matching import STRONG, WEAK, Comparison, Match
from stslib.rules.syntax import spell
from stslib.rules.table import Step
from stslib.systems.reasons import inert, printable

HEADINGS = ("word", "kind", "best match", "score", "relatedness", "source")
SHADES = {"strong": "#029e7340", "weak": "#de8f0540", "unrelated": "#d5390040"}


def relatedness(word: Match) -> str:
    """The word's band in the paper's Table 1."""
    return "strong" if word.score >= STRONG else "weak" if word.score >= WEAK else "unrelated"


def _cells(word: Match) -> tuple[str, ...]:
    partner = word.partner if word.score else ""
    return word.text, word.kind, partner or "-", f"{word.score:.2f}", relatedness(word), word.source


def _html_row(cells: tuple[str, ...], tag: str = "td", shade: str = "none") -> str:
    row = "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in cells)
    return f'<tr style="background:{shade}">{row}</tr>'


@dataclasses.dataclass(frozen=True, repr=False)
class Explanation:
    """The word matches of one pair, and the rules that turned them into its score."""

    pair: Comparison
    steps: list[Step]

    @property
    def score(self) -> float:
        """The score that `predict` gives."""
        return self.steps[-1].value

    @property
    def missing(self) -> list[list[str]]:
        """For each sentence, its important information that the other lacks."""
        return [[w.text for w in words if w.important and w.score < STRONG] for words in self.pair.matches]

    def _findings(self) -> list[str]:
        lines = [
            f"Important information only in sentence {n}: {', '.join(words) or 'none'}"
            for n, words in enumerate(self.missing, 1)
        ]
        if self.pair.swapped:
            lines.append("Each verb with the other's object: seen {} and {} times".format(*self.pair.swapped))
        return [*lines, f"P = {self.pair.p:.0f}, D = {100 - self.pair.p:.0f}"]

    def __repr__(self) -> str:
        tables = [[HEADINGS, *map(_cells, words)] for words in self.pair.matches]
        widths = [max(map(len, column)) for column in zip(*tables[0], *tables[1], strict=True)]
        lines = []
        for n, (sentence, rows) in enumerate(zip(self.pair.sentences, tables, strict=True), 1):
            aligned = ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
            lines += [f"Sentence {n}: {spell(sentence)}", *aligned, ""]
        lines += [*self._findings(), "", "Rules that fired, with the score after each:"]
        lines += [f"  {step.value:.2f}  {step.rule}" for step in self.steps]
        return "\n".join(map(printable, [*lines, "", f"Score: {self.score:.2f}"]))

    def _repr_html_(self) -> str:
        parts = []
        for n, (sentence, words) in enumerate(zip(self.pair.sentences, self.pair.matches, strict=True), 1):
            rows = "".join(_html_row(_cells(word), shade=SHADES[relatedness(word)]) for word in words)
            parts += [
                f"<p><b>Sentence {n}:</b> {escape(spell(sentence))}</p>",
                f"<table>{_html_row(HEADINGS, 'th')}{rows}</table>",
            ]
        steps = "".join(_html_row((step.rule, f"{step.value:.2f}")) for step in self.steps)
        parts += [
            f"<p>{'<br>'.join(map(escape, self._findings()))}</p>",
            f"<table>{_html_row(('rule that fired', 'score after it'), 'th')}{steps}</table>",
            f"<p><b>Score: {self.score:.2f}</b></p>",
        ]
        return inert("".join(parts))
