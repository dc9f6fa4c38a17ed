"""A published level. Its fields are declared once, in a subclass of `Record`.

The checks on reading, the Arrow schema, the JSON Schema and the CSV columns follow from that.
"""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, Protocol, Self, cast

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from pipeline.core.errors import InputError, Where
from pipeline.core.text import quoted
from pipeline.core.values import Band, Size

Json = dict[str, Any]
"""A JSON object on its way into or out of a file."""


_INT32 = 2**31 - 1
Index = Annotated[int, Field(strict=True, ge=0, le=_INT32)]
Count = Annotated[int, Field(strict=True, ge=1, le=_INT32)]

Side = Annotated[Count, Field(json_schema_extra={"maximum": 12})]
EACH_ONCE = Field(json_schema_extra={"minItems": 1, "uniqueItems": True})
"""Limits in `json_schema_extra` are not checked on parsing: the audit names such faults better."""

_CONTENT_ERRORS = ("string_pattern_mismatch", "literal_error", "value_error")
"""Pydantic's error types for a value that has the right type but the wrong content."""


class Level(Protocol):
    """A valid puzzle position, with nothing that is claimed about it."""

    @property
    def size(self) -> Size: ...


class Fault(NamedTuple):
    status: str
    message: str


class Model(BaseModel):
    """Unknown fields are ignored, since later releases may add some."""

    # Any limit on length makes pydantic refuse a lone surrogate, which UTF-8 cannot spell.
    model_config = ConfigDict(
        frozen=True, defer_build=True, use_attribute_docstrings=True, str_min_length=0
    )

    @classmethod
    def parse(cls, value: object, where: Where | None = None) -> Self:
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            raise InputError(_cause(error), "fix it, or export the levels again", where) from None

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)

    def as_json(self) -> Json:
        return self.model_dump(mode="json", exclude_unset=True)

    def as_text(self) -> str:
        return self.model_dump_json(exclude_unset=True)


class TierRecord(Model):
    """A tier, as an export lists it."""

    name: str

    @property
    def band(self) -> Band:
        raise NotImplementedError

    @classmethod
    def of(cls, name: str, band: Band) -> Self:
        raise NotImplementedError


class Record(Model):
    """The fields of every level.

    A record from `parse` is whole. One from `claims` has just the fields that a file gave, so ask
    `"par" in claims` first.
    """

    id: str
    tier: str
    number: Count
    """From 1, within the tier."""
    included: Annotated[bool, Field(strict=True)] = False
    """Whether it came from the user's own files, and not from the search."""

    def __contains__(self, field: str) -> bool:
        return field in self.__pydantic_fields_set__

    @property
    def level(self) -> Level:
        raise NotImplementedError

    @property
    def tier_grade(self) -> int:
        """The number that must lie in the band of its tier."""
        raise NotImplementedError

    def own_fields_as_text(self) -> str:
        """The fields that the puzzle declares, as JSON."""
        return self.model_dump_json(exclude_unset=True, exclude=set(Record.model_fields))

    def without_theme(self) -> Self:
        """The record without the fields that a theme adds, which a catalogue never holds."""
        return self

    @classmethod
    def claims(cls, values: Mapping[str, object]) -> tuple[Self, list[Fault]]:
        """Parse a file's claims into a partial record, with a fault for each impossible value."""
        parsed, faults = {}, []
        for name, value in values.items():
            try:
                parsed[name] = _adapter(cls, name).validate_python(value)
            except ValidationError as error:
                first = error.errors()[0]
                if not first["loc"] and first["type"] not in _CONTENT_ERRORS:
                    raise InputError(_cause(error, name), "fix it, or leave it out") from None
                faults.append(Fault(cls.status_for(name), _cause(error, name)))
        return cls.from_claims(**parsed), faults

    @classmethod
    def from_claims(cls, **fields: Any) -> Self:
        """Make a partial record without validating it. A value of None claims nothing."""
        stated = {name: value for name, value in fields.items() if value is not None}
        return cast(Self, _blank_claims(cls, tuple(stated))).model_copy(update=stated)

    @classmethod
    def status_for(cls, field: str) -> str:
        """What an audit calls a level with a false value in this field."""
        return f"wrong_{field}"


def read_field(record: type[Record], values: Json, name: str) -> Any:
    """One value with the type that the record declares for it, or None if it is not given."""
    if values.get(name) is None:
        return None
    try:
        return _adapter(record, name).validate_python(values[name])
    except ValidationError as error:
        raise InputError(_cause(error, name), "fix it") from None


@cache
def _blank_claims(record: type[Record], names: tuple[str, ...]) -> Record:
    """A template to copy and fill in, which is several times as fast as `model_construct`."""
    return record.model_construct(**dict.fromkeys(names))


@cache
def _adapter(record: type[Record], field: str) -> TypeAdapter[Any]:
    return TypeAdapter(record.model_fields[field].rebuild_annotation())


def _cause(error: ValidationError, *within: str) -> str:
    first = error.errors()[0]
    field = ".".join(map(str, (*within, *first["loc"])))
    if first["type"] == "missing":
        return f"{field} is missing"
    reason = str(first["ctx"]["error"]) if first["type"] == "value_error" else first["msg"]
    reason = reason[0].lower() + reason[1:]
    return f"{field} is {quoted(first['input'])}: {reason}" if field else reason
