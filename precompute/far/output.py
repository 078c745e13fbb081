"""What `precompute far` and `precompute metabric` print of a result."""

from precompute.far.words.phrases import Phrases
from precompute.formats.study import FarResult, Interval
from precompute.jobs import console
from pywasm import numbers


def print_findings(result: FarResult) -> None:
    settings, say = result.settings, Phrases(result.settings.score)

    def gap(of: Interval) -> str:
        return f"{say.signed(of.estimate)} ({say.signed(of.low)} to {say.signed(of.high)})"

    ours = "your signature" if settings.signature else "the best list"
    ours = ours if settings.short_lists else "the controls"
    rows = [["model", say.name, f"against {ours}", "verdict"]]
    rows.append([ours.removeprefix("the "), say.score(result.controls_score.estimate), "", ""])
    for model in result.by_role("far", "twin", "named", "paper"):
        withheld = model.withheld if result.has_signal else None  # the conclusion says so
        remarks = [withheld, None if model.let_go else "still relies on old features"]
        verdict = ", ".join(filter(None, [model.verdict, *remarks]))
        rows.append([model.name, say.score(model.score.estimate), gap(model.gap), verdict])
    _print_table(rows)
    if result.cohort:
        rows = [[f"on {result.cohort.source}", *rows[0][1:]]]
        for there in result.cohort.models:
            judged = [gap(there.gap), there.verdict]
            judged = ["", ""] if result.model(there.name).role == "control" else judged
            rows.append([there.name, say.score(there.score.estimate), *judged])
        _print_table(rows)
    if settings.short_lists and result.has_signal:
        console.print()
        for model in result.models:
            console.print(f"{model.name}: {', '.join(result.top_features(model.name))}")
        cost = f"drop cost ({numbers.percent(result.feature_level, 2)} interval)"
        rows = [["feature", "selected", cost, "substitute tested", "answer"]]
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
        console.print("   ".join(map(str.ljust, row, widths, strict=True)).rstrip())
