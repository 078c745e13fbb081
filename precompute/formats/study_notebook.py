"""A study as a notebook shows it: plain HTML, since many viewers run no scripts."""

from html import escape

import pandas as pd

from precompute.formats.study import FarResult
from pywasm import numbers


def notebook_html(result: FarResult) -> str:
    columns = ["model", "score", "gap", "gap_low", "gap_high", "verdict"]
    models = result.models_table()[columns]
    models = models.assign(features=[", ".join(result.top_features(name)) for name in models.model])
    parts = [f"<p><strong>{escape(' '.join(result.answer), False)}</strong></p>", _table(models)]
    parts.append(f"<p><em>{escape(result.list_note)}</em></p>")
    if result.feature_rows:
        parts.append(_table(result.features_table().iloc[:, :6].fillna({"substitute": ""})))
    parts += [f"<p>{escape(paragraph)}</p>" for paragraph in result.conclusion]
    return "\n".join(parts)


def _table(table: pd.DataFrame) -> str:
    return table.to_html(index=False, border=0, float_format=numbers.three_places)
