"""Pydantic's objections to a request, in words that the page can show."""

from collections.abc import Mapping
from typing import Any

_COMPLAINTS = {
    "missing": "is missing",
    "extra_forbidden": "is not expected here",
    "string_too_short": "must not be empty",
    "string_too_long": "must have at most {max_length} characters",
    "too_short": "must have at least {min_length} items",
    "too_long": "must have at most {max_length} items",
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be at least {ge}",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be at most {le}",
    "multiple_of": "must be a multiple of {multiple_of}",
    "literal_error": "must be {expected}",
    "string_type": "must be text",
    "list_type": "must be a list",
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("dict_type", "model_attributes_type"), "must be a JSON object"),
}
"""By Pydantic's name for the kind of error. Each follows the name of the field."""


def describe_problem(problem: Mapping[str, Any]) -> str:
    """Word one entry of a validation error's `errors()`."""
    if problem["type"] == "json_invalid":
        return "the request is not valid JSON"
    field = ".".join(map(str, problem["loc"][1:])) or "the request"
    complaint = _COMPLAINTS.get(problem["type"], "is not valid")
    return f"{field[:60]} {complaint.format_map(problem.get('ctx', {}))}"
