"""Notes on the types of answers, for openapi.yaml. In `Annotated`, a string is a description."""

from typing import Annotated, Any, TypeAlias


class Keywords:
    """More of a type's JSON Schema. A dictionary would not do, as unions hash their members."""

    def __init__(self, **schema: Any) -> None:
        self.schema = schema


def component(name: str) -> Keywords:
    return Keywords(**{"$ref": f"#/components/schemas/{name}"})


Timestamp: TypeAlias = Annotated[str, Keywords(format="date-time")]
IsoDate: TypeAlias = Annotated[str, Keywords(format="date")]
