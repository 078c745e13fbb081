"""Far models on genes. These draw METABRIC, and share the reader's choice of gene and model."""

from typing import Annotated

from precompute.formats.sections import check_choice
from precompute.formats.study import FarResult
from sitegen.figures import Props, figure
from sitegen.pages import Inputs

FIGURES = {
    "gene-scene": "Joshua at his desk, with his network's top genes on the monitor.",
    "gene-workflow": "From one network's score, to its top genes, to a claim about cancer.",
    "gene-seeds": "The top genes from each seed, in one split of the patients at a time.",
    "gene-short-lists": "Short lists with no gene in common, side by side with their scores.",
    "gene-cost": "How far each far model is behind the controls, with intervals.",
    "gene-lookup": "Type a gene, and see whether an equally good model does without it.",
    "gene-lookup-in-full": "The look-up, with the gene's rank in every model.",
    "gene-ranks": "The top genes from each seed, with every rank written in.",
    "gene-overlap": "Each model's top genes as a bar code, against the controls'.",
    "gene-lists": "The genes that the controls and each far model name most often.",
    "gene-verdicts": "Every family of model against the margin, with its verdict.",
    "gene-short-list-verdicts": "The short lists against the margin, with their verdicts.",
    "gene-repeats": "Each model's score in each repeat of the study.",
    "gene-rows": "What happens without each of the controls' top genes.",
    "gene-compare": "Any two models' ranks, joined by lines.",
    "gene-patients": "Any two models' maps of the patients, their mistakes and their disputes.",
    "gene-shuffle": "What each model loses when its old genes are shuffled.",
    "gene-twins": "Pushing a model away from genes, against deleting them.",
    "gene-random-lists": "Each top list alone, against lists drawn at random.",
    "gene-stand-ins": "The new gene that is most like each old one.",
    "gene-curve": "Accuracy as more and more genes are given up.",
}


def _declare(name: str, description: str) -> None:
    def props(
        inputs: Inputs,
        gene: Annotated[str | None, "A gene to start on. The figure then stands alone."] = None,
        model: Annotated[str | None, 'A model to start on, such as "far-2". Likewise.'] = None,
    ) -> Props:
        study, short_lists = inputs.metabric.subtype, inputs.metabric.signatures
        if lack := _lacks(study, short_lists).get(name):
            raise ValueError(f"The METABRIC results have no {lack}.")
        if gene is not None:
            check_choice("gene", gene, study.features)
        if model is not None:
            check_choice("model", model, [each.name for each in study.models])
        return {
            "networks": _file(inputs, "metabric", study),
            "shortLists": short_lists and _file(inputs, "metabric-lists", short_lists),
            "gene": gene,
            "model": model,
        }

    props.__name__, props.__doc__ = name, description
    figure("far-models/placed.tsx", wide=name != "gene-scene", card=False, needs="metabric")(props)


def _lacks(study: FarResult, short_lists: FarResult | None) -> dict[str, str]:
    """The figures that these results cannot give, each with what is missing."""
    far = study.by_role("far")
    needs: dict[str, tuple[object, str]] = {
        "gene-short-lists": (short_lists, "short lists"),
        "gene-short-list-verdicts": (short_lists, "short lists"),
        "gene-cost": (far, "far models"),
        "gene-curve": (far, "far models"),
        "gene-stand-ins": (any(model.stand_ins for model in study.models), "stand-ins"),
        "gene-twins": (any(model.against_ban for model in far), "twins"),
        "gene-repeats": (study.settings.repeats > 1, "second repeat"),
        "gene-rows": (study.feature_rows, "tests of single genes"),
        "gene-random-lists": (study.baselines.random_sets, "random lists"),
    }
    return {name: missing for name, (present, missing) in needs.items() if not present}


def _file(inputs: Inputs, name: str, study: FarResult) -> str:
    return inputs.assets.add(f"data/{name}.json", study.model_dump_json().encode())


for _name, _description in FIGURES.items():
    _declare(_name, _description)
