"""What `precompute far` and `precompute metabric` print of a result."""

from precompute.far.words.phrases import Phrases
from precompute.formats.study import FarResult, Interval
from precompute.jobs import console
from pywasm import numbers


def print_findings(result: FarResult) -> None:
    say = Phrases(result.settings.score)

    def gap(of: Interval) -> str:
        return f"{say.signed(of.estimate)} ({say.signed(of.low)} to {say.signed(of.high)})"

    rows = [["model", say.name, "against the controls", "verdict"]]
    rows.append(["controls", say.score(result.controls_score.estimate), "", ""])
    for model in result.by_role("far", "twin", "named", "paper"):
        remarks = [model.withheld, None if model.let_go else "still relies on old features"]
        verdict = ", ".join(filter(None, [model.verdict, *remarks]))
        rows.append([model.name, say.score(model.score.estimate), gap(model.gap), verdict])
    _print_table(rows)
    if result.settings.short_lists and result.has_signal:
        console.print()
        for model in result.models:
            console.print(f"{model.name}: {', '.join(result.top_features(model.name))}")
        rows = [["feature", "selected", "cost of dropping it", "substitute tested", "answer"]]
        for row in result.feature_rows:
            substitute = "" if row.substitute is None else result.features[row.substitute]
            name, selected = result.features[row.feature], numbers.percent(row.selected)
            rows.append([name, selected, gap(row.drop_cost), substitute, row.answer])
        _print_table(rows)
    console.print(f"\n{result}\n")


def _print_table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    console.print()
    for row in rows:
        console.print("   ".join(map(str.ljust, row, widths)).rstrip())
