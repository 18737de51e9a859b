"""Writing the document as readable YAML, with small values and examples in flow style."""

from typing import Any, Final

import yaml

from .schemas import Json

_WIDTH: Final = 100


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)

    def represent_object(self, value: Json) -> yaml.Node:
        node = self.represent_mapping("tag:yaml.org,2002:map", value, _is_small(value))
        if list(value) == ["value"] and isinstance(example := node.value[0][1], yaml.MappingNode):
            node.flow_style, example.flow_style = False, True
        return node

    def represent_array(self, items: list[Any]) -> yaml.Node:
        plain = not any(isinstance(item, dict | list) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, plain or _is_small(items))


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(dict, _Dumper.represent_object)
_Dumper.add_representer(list, _Dumper.represent_array)


def _is_small(value: object) -> bool:
    return len(text := str(value)) < _WIDTH - 20 and "\\n" not in text


def as_yaml(document: Json) -> str:
    return yaml.dump(document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_WIDTH)
