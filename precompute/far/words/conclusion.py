"""What a study found: the answer in three sentences, and the paragraphs that follow it."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from precompute.far.names import count, listing
from precompute.far.verdicts.scores import round_up
from precompute.far.words.phrases import Phrases, too_small_sentence
from precompute.formats.far_settings import FarSettings
from precompute.formats.study import Answer, CohortModel, FarResult, Interval, Model
from pywasm import numbers

FEWEST_UNITS = 100  # rows or groups: with fewer, an interval does not narrow as 1 / √rows
NARROW = (
    "This Yes is a narrow one. The rival was chosen and scored by cross-validation on the same "
    "rows. Where several candidates are close, that makes its interval somewhat too short. {} is "
    "free of that effect."
)
FLATTERED = (
    "If your signature was chosen on these same rows, its score here is flattered, and so is each "
    "of its features: the rival lists were chosen without the rows that score them. {} is the fair "
    "comparison, if it had no part in choosing the signature."
)


def answer(result: FarResult) -> list[str]:
    words = _Words(result)
    return [words.outcome(), words.controls(), words.evidence()]


def conclusion(result: FarResult) -> list[str]:
    words = _Words(result)
    fair = "The second cohort" if result.cohort else "A second cohort (--test)"
    flattered = FLATTERED.format(fair) if result.settings.signature and result.has_signal else ""
    paragraphs = [words.cohort(), flattered, words.baselines()]
    if result.too_small and result.outcome != "yes":
        paragraphs.append(
            too_small_sentence(result.too_small, result.settings, len(result.labels), result.groups)
        )
    if result.outcome == "yes" and _is_narrow(words.chain[0].gap, result.settings.margin):
        paragraphs.append(NARROW.format(fair))
    if result.outcome == "unsure":
        paragraphs.append(words.rows_needed())
    if result.has_signal:
        paragraphs += [words.repeats(), words.controls_lists(), words.far_lists(), words.features()]
        paragraphs += map(words.ban, result.by_role("named"))
    if result.ran_out:
        option = "A shorter list" if result.settings.short_lists else "A smaller --top"
        done = f"after {count(len(words.chain), 'far model')}" if words.chain else "at once"
        paragraphs.append(
            f"The search stopped {done}, with too few features left for another list of "
            f"{result.top}.{f' {option} goes further.' * (result.top > 1)}"
        )
    paragraphs += [
        f"{failure.name} could not be fitted, which says nothing about the data. {failure.reason}"
        for failure in result.failures
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def _is_narrow(gap: Interval, margin: float) -> bool:
    """Choosing among close candidates in cross-validation can double a gap's variance."""
    return gap.estimate - 2**0.5 * (gap.estimate - gap.low) <= -margin


def list_note(settings: FarSettings) -> str:
    splits = settings.folds * settings.repeats
    if not settings.short_lists:
        return (
            f"Each model was fitted in {splits} splits. Its score belongs to those fits, which "
            "read more than their top features, and its list holds the features that they named "
            "most often."
        )
    own = "Your signature's score is its own. Each other" if settings.signature else "Each"
    return (
        f"{own} list was chosen on all rows. The score beside it belongs to the way of choosing "
        f"it: each of {splits} splits chose a list of its own, and scored it on held-out rows."
    )


class _Words:
    def __init__(self, result: FarResult) -> None:
        self.result, self.settings = result, result.settings
        self.say, self.chain = Phrases(result.settings.score), result.by_role("far")
        self.margin = self.say.amount(result.settings.margin)
        self.splits = len(result.models[0].folds)
        if self.settings.signature:
            self.ours, self.theirs = "your signature", "your signature's features"
        elif self.settings.size:
            self.ours, self.theirs = "the best list", "the best list's features"
        else:
            self.ours, self.theirs = "the controls", "the controls' top features"

    def outcome(self) -> str:
        margin, rivals = self.margin, len(self.result.rivals)
        other = "other list" if self.settings.short_lists else "far model"
        match self.result.outcome:
            case "yes" if self._is_ahead:
                return (
                    "Yes, and a better model names other features: far-1 is clearly ahead of "
                    f"{self.ours} without relying on {self._them}."
                )
            case "yes":
                return (
                    f"Yes, an equally good model names other features: {count(rivals, other)} came "
                    f"within {margin} of {self.ours} without relying on {self._them}."
                )
            case "holding":
                return (
                    "It is not shown that an equally good model names other features: far-1 scores "
                    "as well as the controls, but it still relies on their top features."
                )
            case "worse":
                return (
                    f"No equally good model was found without {self.theirs}, which does not prove "
                    "that none exists."
                )
            case "unsure":
                return (
                    f"These rows cannot say whether a model without {self.theirs} is equally good, "
                    f"to within {margin}."
                )
            case "untried":
                return (
                    f"No {other} was fitted, so this study does not say whether an equally good "
                    "model names other features."
                )
            case "no signal":
                verb = "is" if self.settings.short_lists else "are"
                return (
                    f"There is no answer, as {self.ours} {verb} not clearly better than guessing."
                )

    def controls(self) -> str:
        result, features = self.result, count(self.result.top, "feature")
        controls = count(len(result.by_role("control")), "control")
        subject = f"ordinary training ({result.learner.name}, {controls}) has"
        if self.settings.short_lists:
            subject = f"{self.ours} of {features} has"
        article = "a" if self.settings.score == "balanced" else "an"
        return (
            f"On held-out rows, {subject} {article} {self.say.name} of "
            f"{self.say.score_with_interval(result.controls_score)}, where guessing gets "
            f"{self.say.score(result.baselines.chance)}."
        )

    def evidence(self) -> str:
        if not (self.result.has_signal or self._is_ahead):
            return f"So {self.theirs} are not shown to matter, and no model is called equivalent."
        if not self.chain:
            return "No conclusion about other features follows from that."
        subject = f"Kept from {self.theirs}, far-1"
        if self.settings.short_lists:
            subject = "The next best list with no feature in common (far-1)"
        if not self.result.has_signal:
            subject = f"But {subject[0].lower()}{subject[1:]}"
        text = f"{subject} {self._score(self.chain[0])}"
        if far := self._in_cohort("far-1"):
            text += f", and on the second cohort it is {far.verdict}"
        return f"{text}."

    def baselines(self) -> str:
        baselines = self.result.baselines
        text = (
            "For comparison, a tuned logistic regression on all the features gets "
            f"{self.say.score(baselines.logistic_test)}."
        )
        are, them = ("is", "it") if self.settings.short_lists else ("are", "them")
        behind = f" {self.ours.capitalize()} {are} behind this linear baseline"
        doubt = f"so a model that matches {them} may not be the best that the data allow."
        if baselines.controls_behind and baselines.controls_validation is not None:
            own, linear = baselines.controls_validation, baselines.logistic_validation
            text += (
                f"{behind} on validation rows, with an accuracy of {numbers.percent(own, 1)} "
                f"against {numbers.percent(linear, 1)}, {doubt}"
            )
        elif baselines.logistic_test - self.result.controls_score.estimate > self.settings.margin:
            text += f"{behind} by more than {self.margin}, {doubt}"
        return text

    def rows_needed(self) -> str:
        """Before training, it could only be guessed how often the models would disagree."""
        gap, result = self.chain[0].gap, self.result
        reach, units = gap.estimate - gap.low, result.groups or len(result.labels)
        rows = round_up(len(result.labels) * (reach / self.settings.margin) ** 2)
        guessed = 1.5 * result.too_small.rows_needed if result.too_small else 0
        if reach <= self.settings.margin or rows < guessed or units < FEWEST_UNITS:
            return ""
        return (
            f"far-1's interval reaches {self.say.amount(reach)} below its estimate, so even a "
            f"model with the same score as {self.ours} would be inconclusive. To show that one is "
            f"within {self.margin} would take about {numbers.whole(rows)} rows."
        )

    def repeats(self) -> str:
        if self.settings.repeats == 1:
            return "There was one repeat, so other splits and seeds could give other figures."
        scores = listing(map(self.say.score, self.result.controls_by_repeat), 10)
        text = f"In the {self.settings.repeats} repeats, {self.ours} scored {scores}"
        if self.chain:
            gaps = listing((self.say.signed(one.gap) for one in self.chain[0].by_repeat), 10)
            text += f", and far-1 differed by {gaps}{' points' * (self.settings.score != 'auc')}"
        return f"{text}."

    def controls_lists(self) -> str:
        if self.settings.signature:
            return ""
        controls = self.result.by_role("control")
        lists = [fit.top for model in controls for fit in model.folds]
        times = Counter(feature for top in lists for feature in top)
        always = [feature for feature, seen in times.items() if seen == len(lists)]
        shared = (
            f"Every one of them holds {self._names(always)}" if always else "None is in all of them"
        )
        if self.settings.size:
            return (
                f"On all rows, the best list is {self._names(self.result.controls_top)}. The lists "
                f"that the {self.splits} splits chose hold {count(len(times), 'feature')}. "
                f"{shared}."
            )
        text = (
            f"Over all {self.splits} splits, the controls' {len(lists)} top-{self.result.top} "
            f"lists hold {count(len(times), 'feature')}. {shared}."
        )
        if shares := [model.top_share for model in controls if model.top_share is not None]:
            text += f" A top list holds {numbers.percent(fmean(shares))} of its fit's importance."
        return text

    def far_lists(self) -> str:
        if not self.chain:
            return ""
        first = self.chain[0]
        if self.settings.short_lists:
            text = f"On all rows, the next best list is {self._names(first.top)}."
        else:
            named = (f"{self.result.features[at]} ({first.times_named(at)})" for at in first.top)
            text = f"far-1 most often names {listing(named) or 'nothing'}, of {self.splits} splits."
            if again := len(set(first.top) & set(self.result.controls_top)):
                text += (
                    f" Of its {len(first.top)}, the controls often name {again} too, but in other "
                    "splits."
                )
        if self.result.outcome == "holding":
            cost = self.say.amount(first.shuffle_cost.estimate)
            text += f" Shuffling the old features costs it {cost}."
        passed = [model for model in self.chain if model.verdict == "equivalent"]
        if len(passed) < len(self.chain) and len(self.chain) > 1:
            stop = self.chain[len(passed)]
            text += (
                " Far models are tested in order, so that trying more of them cannot make a false "
                f"claim likelier. The testing stopped at {stop.name}, which is {stop.verdict}."
            )
        return f"{text} {self.result.list_note}"

    def features(self) -> str:
        result = self.result
        if not result.feature_rows:
            return ""
        found: dict[Answer, list[str]] = {}
        for row in result.feature_rows:
            name = result.features[row.feature]
            if row.answer == "replaceable" and row.substitute is not None:
                by = "by" if row.substitute_share == 1 else "most often by"
                name += f" ({by} {result.features[row.substitute]})"
            found.setdefault(row.answer, []).append(name)
        retrained = "" if self.settings.short_lists else ", with retraining where a swap fell short"
        sentences: dict[Answer, str] = {
            "needed": "No equally good model was found without {any}.",
            "replaceable": f"An equally good model can replace {{any}}{retrained}.",
            "spare": "An equally good model needs no substitute for {any}.",
            "avoided": "far-1 is equally good without {all}.",
            "unsure": "These rows cannot say for {all}.",
        }
        said = [
            text.format(all=listing(names), any="any one of " * (len(names) > 1) + listing(names))
            for key, text in sentences.items()
            if (names := found.get(key))
        ]
        tested = count(len(result.feature_rows), "feature")
        start = f"The {tested} of {self.ours if self.settings.short_lists else 'the top list'}"
        verb = (
            "was taken away" if len(result.feature_rows) == 1 else "were taken away one at a time"
        )
        return " ".join([f"{start} {verb}.", *said])

    def ban(self, model: Model) -> str:
        reply = {
            "equivalent": "Yes.",
            "worse": "None was found, which does not prove that none exists.",
            "inconclusive": "These rows cannot say.",
        }[model.verdict]
        return (
            f"Is there an equally good model without {self._names(model.old)}? {reply} "
            f"The retrained model {self._score(model)}."
        )

    def cohort(self) -> str:
        if not (cohort := self.result.cohort):
            return ""
        first = cohort.models[0]
        subject = self.ours if self.settings.short_lists else first.name
        text = (
            f"On the {count(cohort.rows, 'row')} of {cohort.source}, after a fit on the whole "
            f"first cohort, {subject} scores {self.say.score_with_interval(first.score)}, where "
            f"guessing gets {self.say.score(cohort.chance)}."
        )
        if not cohort.has_signal:
            return f"{text} That is not clearly better, so no model is called equivalent there."
        if far := self._in_cohort("far-1"):
            text += (
                f" There far-1 scores {self.say.score(far.score.estimate)}, a difference of "
                f"{self.say.gap(far.gap)}, and is {far.verdict}."
            )
        return text

    def _in_cohort(self, name: str) -> CohortModel | None:
        models = self.result.cohort.models if self.result.cohort else []
        return next((model for model in models if model.name == name), None)

    @property
    def _is_ahead(self) -> bool:
        """Whether far-1 beats the controls by more than the margin, at its interval's low end."""
        return bool(self.chain) and self.chain[0].gap.low > self.settings.margin

    @property
    def _them(self) -> str:
        return "any of its features" if self.settings.short_lists else "their top features"

    def _names(self, features: Iterable[int]) -> str:
        return listing(self.result.features[feature] for feature in features)

    def _score(self, model: Model) -> str:
        lost = listing(f'"{self.result.classes[number]}"' for number in model.given_up)
        return (
            f"scores {self.say.score(model.score.estimate)}, a difference of "
            f"{self.say.gap(model.gap)}" + (f", and has largely given up on {lost}" if lost else "")
        )
