"""A methods paragraph for a manuscript, written from the run's own settings, with its citations."""

from importlib import metadata

from precompute.far.names import count
from precompute.far.words.phrases import Phrases
from precompute.formats.study import FarResult
from pywasm import numbers

ABOUT = {
    "deeptype": " (Chen et al. 2020)",
    "forest": " (Breiman 2001)",
    "linear": ", with an elastic-net penalty whose strength was chosen on validation rows",
}
FORWARD = (
    ", which added features by a score test, with a ridge penalty that was weaker for features "
    "more closely associated with the classes"
)
GIVEN = (
    "was the same in every split, so its score is optimistic if these samples helped to choose it"
)
CITATIONS = {  # by the words that cite each in the paragraph
    "Anders and Huber 2010": "Anders S, Huber W (2010). Differential expression analysis for "
    "sequence count data. Genome Biology 11, R106.",
    "Breiman 2001": "Breiman L (2001). Random forests. Machine Learning 45, 5–32.",
    "Chak and Anderson": "Chak M, Anderson P. Finding multiple interpretations in datasets.",
    "Chen et al. 2020": "Chen R, Yang L, Goodison S, Sun Y (2020). Deep-learning approach to "
    "identifying cancer subtypes using high-dimensional genomic data. Bioinformatics 36, "
    "1476–1483.",
    "Ein-Dor et al. 2005": "Ein-Dor L, Kela I, Getz G, Givol D, Domany E (2005). Outcome signature "
    "genes in breast cancer: is there a unique set? Bioinformatics 21, 171–178.",
    "Gaffke 2005": "Gaffke N (2005). Three test statistics for a nonparametric one-sided "
    "hypothesis on the mean of a nonnegative variable. Mathematical Methods of Statistics 14, "
    "451–467.",
    "Hand and Till 2001": "Hand DJ, Till RJ (2001). A simple generalisation of the area under the "
    "ROC curve for multiple class classification problems. Machine Learning 45, 171–186.",
}


def methods(result: FarResult, counts: bool) -> tuple[str, list[str]]:
    parts = _data(result, counts), _models(result), _verdicts(result), _features(result)
    paragraph = " ".join(filter(None, [*parts, _cohort(result)]))
    paragraph += f" The analysis used Many Fits {metadata.version('manyfits')}"
    paragraph += f", with seed {result.settings.seed}."
    return paragraph, [source for words, source in CITATIONS.items() if words in paragraph]


def _data(result: FarResult, counts: bool) -> str:
    settings = result.settings
    text = (
        f'We predicted "{result.label}" ({len(result.classes)} classes) for '
        f"{count(len(result.labels), 'sample')} from {count(len(result.features), 'feature')}, in "
        f"{count(settings.repeats, 'repeat')} of stratified {settings.folds}-fold cross-validation"
    )
    text += f", keeping each of {count(result.groups, 'group')} whole." if result.groups else "."
    if counts:
        text += (
            " Counts were scaled by median-of-ratios size factors (Anders and Huber 2010), and "
            "transformed by log2(1 + x)."
        )
    if result.categorical:
        text += (
            f" Each categorical feature ({len(result.categorical)} in all) was coded with a column "
            "for each category, and was selected or excluded whole."
        )
    if settings.keep and settings.keep < len(result.features):
        text += f" Each split kept the {settings.keep:,} features that varied most."
    return (
        f"{text} Features were standardised, and any missing values set to the mean, by each "
        "split's training rows alone."
    )


def _models(result: FarResult) -> str:
    settings, far = result.settings, len(result.by_role("far"))
    is_forward = settings.short_lists and settings.model_name == "linear"
    about = FORWARD if is_forward else ABOUT.get(settings.model_name, "")
    text = f"The model was {result.learner.name}{about}."
    if not is_forward:
        text += " Part of each split's training rows was set aside for validation."
    features = count(result.top, "feature")
    earlier = (
        "any earlier one" if not settings.window else f"the first or the last {settings.window}"
    )
    if settings.short_lists:
        first = GIVEN if settings.signature else "was chosen within each split"
        text += f" The first list, of {features}, {first}."
        if far:
            text += (
                f" Each split then chose {count(far, 'further list')} of that length, with no "
                f"feature in common with {earlier} (Ein-Dor et al. 2005; Chak and Anderson)."
            )
        if not is_forward:
            text += (
                " A chosen list held the most important features of a fit on all that were "
                f"allowed, where a feature's importance was {result.learner.importance}."
            )
        return f"{text} The reported lists were refitted on all samples."
    controls = count(len(result.by_role("control")), "control")
    text += (
        f" Each split had {controls}, trained in the ordinary way. A fit's top list held its most "
        f"important {features}, where a feature's importance was {result.learner.importance}."
    )
    if not far:
        return text
    how = "refitted without the top features"
    if result.learner.pushed and settings.method == "hinge":
        how = "penalised for ranking highly the top features"
    elif result.learner.pushed:
        until = (
            f"with a weight of {settings.weight:g}" if settings.weight else "until none was left"
        )
        how = f"penalised, {until}, for weight on the top features"
    before = f"up to {settings.window} of those" if settings.window else "those"
    how += " of the controls"
    if far > 1:
        how = f"each {how} and of {before} before it"
    return f"{text} It then had {count(far, 'far model')} (Chak and Anderson), {how}."


def _verdicts(result: FarResult) -> str:
    say = Phrases(result.settings.score)
    cited = " (Hand and Till 2001)" * (result.settings.score == "auc" and len(result.classes) > 2)
    ours = "the first list's" if result.settings.short_lists else "the controls' mean"
    return (
        f"Each model's held-out {say.name}{cited} was compared with {ours}, sample by sample and "
        "averaged over the repeats, by a 95% interval from Gaffke's bound (Gaffke 2005) over "
        f"{'groups' if result.groups else 'samples'}. A model was called equivalent if its lower "
        f"bound was no more than {say.amount(result.settings.margin)} below zero, and no class's "
        "recall had fallen by over half and by over 10 points. Alternatives were tested in their "
        "fixed order, until one was not equivalent."
    )


def _features(result: FarResult) -> str:
    if not result.feature_rows:
        return ""
    how = (
        "Each feature of the first list was removed in turn, and the model refitted with and "
        "without the best substitute on the training rows."
    )
    if not result.settings.signature:
        how += " Where a split's own list lacked it, the feature in its place was removed."
    if not result.settings.short_lists:
        how = (
            f"Each of the {count(len(result.feature_rows), 'feature')} that the controls named "
            "most often was in turn held at its mean, and predicted from the feature most "
            "correlated with it within classes; where that lost over a third of the margin on "
            "training and validation rows, the model was retrained without it."
        )
    level = numbers.percent(result.feature_level, 2)
    return f"{how} These comparisons used Bonferroni-corrected {level} intervals."


def _cohort(result: FarResult) -> str:
    if not result.cohort:
        return ""
    return (
        "The models were then fitted on the whole first cohort, and scored on a second of "
        f"{count(result.cohort.rows, 'sample')}, matched by feature name and scaled by the first."
    )
