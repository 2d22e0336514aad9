"""Where notebook 10 reads and writes. Only `publish` touches what is committed."""

from pathlib import Path

from stslib.errors import StsError
from stslib.evaluation import typesetting
from stslib.evaluation.predictions import Store
from stslib.files import PACKAGE

PAGES = ("README.md", "docs/results.md")


class Publisher:
    """With `publish`: from the stored predictions into the checkout's `figures/` and pages, after taking in the run
    `promote`. Without it: from the run folder `output` into that folder's own `figures/`, or nowhere if there is none.
    """

    def __init__(self, output: str | None, publish: bool, promote: str | None, root: Path = PACKAGE.parent) -> None:
        if promote and not publish:
            raise StsError("promote replaces the stored predictions, so the tables must follow. Set publish to true.")
        if publish and not all((root / page).is_file() for page in PAGES):
            raise StsError("publish writes into a checkout of stslib, and this is none. Leave it out.")
        self.root, self.publish = root, publish
        self.store = Store(None, root / "data" / "predictions") if publish else Store(output)
        self.folder = root / "figures" if publish else Path(output) / "figures" if output else None
        if promote:
            print(f"Promoted {', '.join(self.store.promote(Path(promote)))}.")

    def target(self, name: str) -> Path | None:
        """Where a figure goes, without its suffix."""
        return self.folder / name if self.folder else None

    def pages(self, tables: typesetting.Tables) -> dict[str, str]:
        """The README and the manual's page of results, as they read with these tables."""
        return {page: typesetting.renewed((self.root / page).read_text("utf-8"), tables) for page in PAGES}

    def write(self, tables: typesetting.Tables) -> None:
        """Write the tables' files and, if publishing, renew the pages."""
        if self.folder:
            typesetting.write(self.folder, typesetting.files(tables))
        if self.publish:
            typesetting.write(self.root, self.pages(tables))
