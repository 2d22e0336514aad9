"""Why a pair has its score, as lines of text."""

import dataclasses
from html import escape


def printable(line: str) -> str:
    """A terminal would obey the control characters in a user's text."""
    return "".join(character if character.isprintable() else "�" for character in line)


def inert(html: str) -> str:
    """HTML that Jupyter leaves as it is. Two dollar signs in one run of text would be typeset as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html.replace("$", "<span>$</span>")}</div>'


@dataclasses.dataclass(frozen=True, repr=False)
class Reasons:
    """What a system saw in a pair, and the score that `predict` gives it."""

    lines: list[str]
    score: float

    def __repr__(self) -> str:
        return "\n".join(map(printable, [*self.lines, "", f"Score: {self.score:.2f}"]))

    def _repr_html_(self) -> str:
        return inert(f"<pre>{escape(repr(self))}</pre>")
