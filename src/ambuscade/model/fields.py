"""Field types that read values as people type them, and validation errors put into plain words."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ambuscade.model import limits
from ambuscade.model.errors import BadField, did_you_mean
from ambuscade.model.words import folded, listed, one_line, printable, slug

_WHOLE = re.compile(r"([+-]?) ?(\d{1,9})(?:\.0+)? ?(?:ft\.?|feet|')? ?(?:\(.*\))?", re.IGNORECASE)


class Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def whole_number(value: Any) -> int:
    """Reads 3, 3.0, `+3`, `−1`, `30 ft.` and `27 (5d8+5)`."""
    match = _WHOLE.fullmatch(one_line(str(value)).replace("−", "-").replace("–", "-"))
    if not match:
        raise ValueError(f"`{one_line(str(value))[:40]}` is not a whole number")
    return int(match[1] + match[2])


def _text(value: Any) -> Any:
    return str(value) if type(value) in (int, float) else value


def _name(value: str) -> str:
    if not folded(one_line(value)):
        raise ValueError("a name cannot be empty")
    return one_line(value)


def _word(value: Any) -> Any:
    return slug(one_line(value)) if isinstance(value, str) else value


def _several(value: Any) -> Any:
    return [item.strip() for item in value.strip("[]").split(",") if item.strip()] if isinstance(value, str) else value


AnyCase = BeforeValidator(_word)
Commas = BeforeValidator(_several)
Whole = BeforeValidator(whole_number)

Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), BeforeValidator(_text), AfterValidator(_name)]
Line = Annotated[str, Field(max_length=500), BeforeValidator(_text), AfterValidator(one_line)]
Prose = Annotated[str, Field(max_length=20_000), BeforeValidator(_text), AfterValidator(printable)]
Id = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH), AnyCase]
Score = Annotated[int, Field(ge=0, le=100), Whole]
Modifier = Annotated[int, Field(ge=-100, le=100), Whole]
Feet = Annotated[int, Field(ge=0, le=10_000), Whole]
Amount = Annotated[int, Field(ge=0, le=limits.NUMBER), Whole]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER), Whole]

M = TypeVar("M", bound=BaseModel)
_PROBLEMS = {
    "missing": "this is needed",
    "string_type": "this should be text, without brackets",
    **dict.fromkeys(("bool_parsing", "bool_type"), "write true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "this should be a list, in [square brackets]"),
    **dict.fromkeys(("dict_type", "model_type"), "this should be fields with their values"),
}


def validated(model: type[M], values: Mapping[str, Any]) -> M:
    """Builds a model, or raises `BadField` for its first fault."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
    path = fault["loc"]
    field = one_line(str(next((part for part in reversed(path) if part in values), path[0] if path else "")))
    if fault["type"] == "extra_forbidden":
        field = one_line(str(path[-1]))[:40]
        problem = did_you_mean(field, model.model_fields) or "there is no such field"
    elif fault["type"] == "literal_error":
        choices = re.findall(r"'([^']*)'", fault["ctx"]["expected"])
        given = one_line(str(fault["input"]))[:40]
        problem = f"`{given}` is not a choice; " + (did_you_mean(given, choices) or f"use {listed(choices, 'or')}")
    elif fault["type"] in _PROBLEMS:
        problem = _PROBLEMS[fault["type"]]
    else:
        problem = fault["msg"].removeprefix("Value error, ").replace("Input should", "this should")
    raise BadField(f"`{field}`: {problem}" if field else problem, *path)
