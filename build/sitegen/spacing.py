"""Blank lines that MkDocs' Markdown needs, and that GitHub and Jupyter let a writer leave out."""

import re

FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
FIRST_ITEM = re.compile(r"([-*+]|1\.) ")
IN_LIST = re.compile(r"([-*+]|\d+\.) | ")


def space_blocks(text: str) -> str:
    """Part each list, and each formula on lines of its own, from the text that it touches."""
    lines: list[str] = []
    fence, in_formula, in_list = "", False, False
    for line in text.split("\n"):
        found = FENCE.match(line)
        if fence or found:
            if found and found[1].startswith(fence):
                fence = "" if fence else found[1]
        elif in_formula or _opens_formula(line):
            if not in_formula:
                lines.append("")
            in_formula ^= line.count("$$") == 1
            line += "" if in_formula else "\n"
        elif not line.strip():
            in_list = False
        elif IN_LIST.match(line):
            if not in_list and FIRST_ITEM.match(line):
                lines.append("")
            in_list = True
        lines.append(line)
    return "\n".join(lines)


def _opens_formula(line: str) -> bool:
    return line.startswith("$$") and (line.count("$$") == 1 or line.rstrip().endswith("$$"))
