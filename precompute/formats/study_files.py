"""Studies on disk: one study's Parquet file, and the folder of METABRIC's."""

import shlex
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pyarrow as pa

from precompute.formats.far_settings import RECIPE_VERSION, FarSettings, Metabric
from precompute.formats.store import Damaged, Foreign, Format, Provenance, Settings, Unusable
from precompute.formats.study import Cost, FarResult
from precompute.formats.study_v1 import from_version_1

FORMAT = Format("far-models study", version=2)
VERSION_1 = Format(FORMAT.name, version=1)
STUDY = "study.parquet"


@dataclass(frozen=True)
class MetabricResults:
    subtype: FarResult
    er: FarResult  # the repeat on ER status by immunohistochemistry
    signatures: FarResult | None  # the subtype from short lists; version 1's results have none
    provenance: Provenance  # of `subtype`


def load_study(path: str | PathLike[str]) -> FarResult:
    """The study that `precompute far` or `result.save` wrote: give its folder or its file."""
    path = Path(path)
    return read_study(path / STUDY if path.is_dir() else path)[0]


def study_settings(settings: FarSettings, data: str, recipe: int = RECIPE_VERSION) -> Settings:
    """All that decides a study's numbers. `data` is a checksum of the values and labels."""
    return {"study": settings.model_dump(mode="json"), "data": data, "recipe": recipe}


def write_study(path: Path, result: FarResult) -> None:
    recipe = 1 if result.intervals == "bootstrap" else RECIPE_VERSION
    settings = study_settings(result.settings, result.checksum, recipe)
    table = pa.Table.from_pylist([result.model_dump(mode="json")])
    FORMAT.write(path, table, settings, result._cost.seconds, result._cost.device)


def read_study(path: Path) -> tuple[FarResult, Provenance]:
    try:
        stored = FORMAT.read(path)
    except Damaged, Foreign:
        raise
    except Unusable as error:  # it is missing, or of another version
        try:
            stored = VERSION_1.read(path)
        except Unusable:
            raise error from None
    provenance = stored.provenance
    try:
        (record,) = stored.table.to_pylist()
        if provenance.version == VERSION_1.version:
            record = from_version_1(record, provenance.settings["data"])
        result = FarResult.model_validate(record)
    except (ValueError, KeyError) as error:
        raise Damaged(f"{path} is damaged.") from error
    result._cost = Cost(provenance.seconds, provenance.device)
    return result, provenance


def answers(provenance: Provenance, settings: FarSettings) -> bool:
    """Whether a study has these settings. Its data is not asked for: a clone has none."""
    stored, wanted = provenance.settings, settings.model_dump(mode="json")
    if provenance.version == VERSION_1.version:  # it had fewer settings, and trained differently
        return all(wanted[key] == was for key, was in stored["study"].items() if key != "training")
    return bool(stored["study"] == wanted and stored["recipe"] == RECIPE_VERSION)


def read_metabric(settings: Metabric, results: Path, course: Path | None = None) -> MetabricResults:
    """The studies in `results`/metabric, or a ValueError that says what to run if one is stale."""
    folder = results / "metabric"
    command = _refresh_command(folder, course)
    studies: dict[str, FarResult] = {}
    provenances: dict[str, Provenance] = {}
    for name, wanted in settings.studies().items():
        if name == "signatures" and provenances["subtype"].version == VERSION_1.version:
            continue
        path = folder / f"{name}.parquet"
        try:
            studies[name], provenances[name] = read_study(path)
            if not answers(provenances[name], wanted):
                raise Unusable(f"{path} does not match the course's metabric settings.")
        except Unusable as error:
            raise ValueError(f"{error} Run `{command}`.") from None
    if any(study.features != studies["subtype"].features for study in studies.values()):
        raise ValueError(f"{folder} mixes two data sets. Run `{command} --data PATH`.")
    return MetabricResults(
        studies["subtype"], studies["er"], studies.get("signatures"), provenances["subtype"]
    )


def _refresh_command(folder: Path, course: Path | None) -> str:
    """The whole command, with each path that is not its default."""
    words = ["precompute", "metabric"]
    default_course = Path("site/course.yml")
    if course and course.resolve() != default_course.resolve():
        words += ["--course", str(course)]
    if folder.resolve() != ((course or default_course).parent / "results/metabric").resolve():
        words += ["--out", str(folder)]
    return shlex.join(words)
