"""`python -m stslib` is the `stslib` command."""

from stslib.cli import main

raise SystemExit(main())
