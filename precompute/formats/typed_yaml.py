"""YAML as people type it. Every value stays the text that was typed, for a schema to convert.

YAML's own conversions read 0100 as 64, 1:30 as 90 and a title of "No" as false.
"""

import re
from typing import Any

import yaml

QUOTE_IT = 'Put quotes around text that has a colon or a #, as in title: "STAT 301: Lab #3"'
# The end of "Lab #3" or "Lab # 3" is part of the title. A comment goes "# like this".
CUT_TEXT = re.compile(r"[ \t]+#(?:[^\s#]|[ \t]+\d)")
ODD_SPACE = re.compile(r"^ *(?:[^\s#:]+: *)?[\t\xa0]", re.MULTILINE)  # before a key or its value
FREE_TEXT = "title", "description"


def read_yaml(content: bytes | str) -> Any:
    """The document, or a ValueError that starts with the line at fault."""
    try:
        return yaml.load(content, _AsTyped)
    except yaml.MarkedYAMLError as error:
        raise ValueError(_explained(error)) from None
    except yaml.YAMLError:
        raise ValueError("as saved, is not UTF-8 text. Save it as UTF-8.") from None


def _explained(error: yaml.MarkedYAMLError) -> str:
    mark, problem = error.problem_mark, error.problem or ""
    read = (mark.buffer or "")[: (mark.pointer or 0) + 1] if mark else ""
    if odd := ODD_SPACE.search(read):
        line = read.count("\n", 0, odd.end()) + 1
        return f"line {line}: This has a tab or a no-break space. Type ordinary spaces there."
    if problem == "mapping values are not allowed here":
        problem += f". {QUOTE_IT}, and check the line's indentation"
    return f"line {mark.line + 1 if mark else 1}: {problem}."


class _AsTyped(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for place, (key, value) in enumerate(node.value):
            # YAML keeps the last of two equal keys, which would silently drop a copied boundary.
            if key.value in names[:place]:
                problem = f'"{key.value}" appears twice'
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            if key.value in FREE_TEXT and _is_cut(value):
                problem = f"# starts a comment, which would cut this {key.value} short. {QUOTE_IT}"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def _is_cut(value: yaml.Node) -> bool:
    unquoted, end = isinstance(value, yaml.ScalarNode) and not value.style, value.end_mark
    return unquoted and bool(CUT_TEXT.match(end.buffer or "", end.pointer or 0))


for _kind in "bool", "int", "float", "timestamp":
    _AsTyped.add_constructor(f"tag:yaml.org,2002:{_kind}", lambda _, node: node.value)
