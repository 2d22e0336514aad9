"""A notebook's parameters, checked. papermill alone accepts a mistyped name, and passes `false` as a true string."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, get_origin

import pydantic

from stslib.errors import StsError

INJECTED = "# Parameters\n"  # how the cell begins that papermill puts after the `parameters` cell


def _assignments(source: str) -> tuple[dict[str, Any], dict[str, Any]]:
    values: dict[str, Any] = {}
    exec(source, {}, values)
    return values, values.pop("__annotations__", {})


def declared(source: str) -> dict[str, Any]:
    """The type of each name in a `parameters` cell: its annotation, or else the type of its default.

    A default of None allows None. papermill cannot read an annotation such as `str | None`.
    """
    defaults, annotations = _assignments(source)
    types = {name: annotations.get(name, type(value)) for name, value in defaults.items()}
    return {name: kind | None if defaults[name] is None else kind for name, kind in types.items()}


def refuse_unknown(given: Iterable[str], valid: Iterable[str]) -> None:
    """Raise for a name that is not valid, and list those that are."""
    if unknown := sorted(set(given) - set(valid)):
        raise StsError(f"There is no parameter {', '.join(unknown)}. The valid names are {', '.join(sorted(valid))}.")


def convert(given: dict[str, Any], types: dict[str, Any]) -> dict[str, Any]:
    """The given values as their declared types. In a string, a dict is JSON, and a list is JSON or has commas."""
    refuse_unknown(given, types)
    converted = {}
    for name, value in given.items():
        adapter = pydantic.TypeAdapter(types[name], config=pydantic.ConfigDict(coerce_numbers_to_str=True))
        try:
            if isinstance(value, str) and get_origin(types[name]) is list and not value.lstrip().startswith("["):
                converted[name] = adapter.validate_python([item.strip() for item in value.split(",") if item.strip()])
            elif isinstance(value, str) and get_origin(types[name]) in (dict, list):
                converted[name] = adapter.validate_json(value)
            else:
                converted[name] = adapter.validate_python(None if value in ("None", "none", "null") else value)
        except pydantic.ValidationError as error:
            raise StsError(f"The parameter {name} is {value!r}. {error.errors()[0]['msg']}.") from None
    return converted


def check_injected(namespace: dict[str, Any]) -> dict[str, Any]:
    """In a running notebook, convert in place what papermill injected, and refuse names that were not declared."""
    injected = {}
    for before, cell in pairwise(namespace.get("In", [])):
        if cell.startswith(INJECTED):
            injected = convert({name: namespace[name] for name in _assignments(cell)[0]}, declared(before))
    namespace.update(injected)
    return injected
