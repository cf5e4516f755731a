"""The base of every game's house rules."""

from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from games.refusals import Malformed


class Rules(BaseModel):
    """Each field has a title, a description and bounds: forms and docs are made from them."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, options: object) -> Self:
        try:
            return cls.model_validate(options)
        except ValidationError as error:
            first = error.errors()[0]
            raise Malformed(
                "invalid_rules",
                "%(field)s: %(reason)s",
                field=".".join(["rules", *map(str, first["loc"])]),
                reason=first["msg"].removeprefix("Value error, "),
            ) from None
