"""The immutable value that every piece of state, event and command is."""

import re
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

Json = dict[str, Any]

_set = object.__setattr__


def spoken(name: str) -> str:
    """`defence_modifier` or `DefenceModifier` as a label: "Defence modifier"."""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", name).capitalize()


class Value(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        defer_build=True,
        model_title_generator=lambda model: spoken(model.__name__),
        field_title_generator=lambda name, _: spoken(name),
    )

    def but(self, **changes: Any) -> Self:
        """A copy that differs by `changes`. They are trusted: this is the fold's inner loop."""
        twin = object.__new__(type(self))
        _set(twin, "__dict__", self.__dict__ | changes)
        _set(twin, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        _set(twin, "__pydantic_extra__", None)
        _set(twin, "__pydantic_private__", None)
        return twin
