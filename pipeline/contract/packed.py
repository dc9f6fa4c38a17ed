"""A record as a build holds it: a few fields that the stages use, and the rest as JSON text.

Workers do the packing. As objects, 100,000 records would take gigabytes and most of the parent's
time.
"""

import json
from typing import NamedTuple, TypeVar, cast

from pipeline.contract.draft import Draft
from pipeline.contract.record import Json, Record
from pipeline.core.values import Size

R = TypeVar("R", bound=Record)
_NO_DRAFT = Draft("", Size(0, 0))


class PackedRecord(NamedTuple):
    id: str
    tier: str
    number: int
    included: bool
    draft: Draft
    other_fields: str

    @classmethod
    def of(cls, record: Record, draft: Draft) -> "PackedRecord":
        others = record.own_fields_as_text()
        return cls(record.id, record.tier, record.number, record.included, draft, others)

    @property
    def id_and_place(self) -> str:
        """How a message names the level."""
        return f"{self.id} ({self.tier}:{self.number})"

    def at(self, tier: str, number: int) -> "PackedRecord":
        """The same level in another place."""
        return PackedRecord(self.id, tier, number, *self[3:])

    def without_draft(self) -> "PackedRecord":
        """A copy that is quick to send to a worker which needs only the record's text."""
        return self._replace(draft=_NO_DRAFT)

    def as_text(self) -> str:
        """The whole record as JSON."""
        place = f'"id":"{self.id}","tier":{json.dumps(self.tier)},"number":{self.number},'
        included = '"included":true,' if self.included else ""
        return "{" + place + included + self.other_fields[1:]

    def as_json(self) -> Json:
        return cast(Json, json.loads(self.as_text()))

    def unpacked(self, record: type[R]) -> R:
        return record.model_validate_json(self.as_text())
