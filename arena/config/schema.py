"""The JSON Schema of the tournament file, for editors. `python -m arena.config.schema` writes it again."""

import json
from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from arena.config.keys import FileKeys

SCHEMA_FILE = Path(__file__).with_name("tournament.schema.json")


class _ForEditors(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        """Leave the defaults out: the model has them in seconds and bytes, which is not how the file has them."""
        return self.generate_inner(schema["schema"])


def make_schema() -> str:
    schema = FileKeys.model_json_schema(schema_generator=_ForEditors)
    return json.dumps({"$schema": _ForEditors.schema_dialect} | schema, indent=2) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_text(make_schema(), encoding="utf-8")
