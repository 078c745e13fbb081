"""site/course.yml: everything a teacher chooses, checked before any work starts."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationError,
    model_validator,
)

from precompute.formats.far_settings import Metabric
from precompute.formats.sections import Section, check_choice, plain
from pywasm.boundary import check_knots
from pywasm.data import ROWS, boundary_data
from pywasm.limits import MAX_EPOCHS, MAX_FITS, MAX_NEURONS, MAX_NOISE, MIN_ROWS
from pywasm.recipe import EPOCHS

MAX_SEEDS = 99_999  # seeds are drawn from 1 to this, without repeats

# The results that not every course needs, and the chapter that each is for. "lesson" is the two
# experiments of the `lesson` section. Every course needs the grid, which the home page draws.
Result = Literal["lesson", "metabric"]
CHAPTER_OF: dict[Result, str] = {"lesson": "seeds", "metabric": "far-models"}


def _usable(knots: list[tuple[float, float]]) -> list[tuple[float, float]]:
    boundary_data(knots)  # refuses a boundary that leaves a class empty
    return check_knots(knots)


def _not_yes_or_no(given: object) -> object:
    if isinstance(given, bool):
        raise ValueError("Expected a number, not yes or no.")
    return given


Whole = Annotated[int, BeforeValidator(_not_yes_or_no)]
Width = Annotated[Whole, Field(ge=1, le=MAX_NEURONS)]
Widths = Annotated[list[Width], Field(min_length=1), AfterValidator(lambda ws: sorted(set(ws)))]
SeedCount = Annotated[Whole, Field(ge=1, le=MAX_SEEDS)]
Epochs = Annotated[Whole, Field(ge=1, le=MAX_EPOCHS)]
Name = Annotated[str, Field(pattern=r"^\w[\w -]{0,39}$")]


class Boundary(Section):
    knots: Annotated[list[tuple[float, float]], AfterValidator(_usable)]
    seeds: SeedCount | None = None  # in place of the grid's


class Grid(Section):
    widths: Widths
    seeds: SeedCount
    epochs: Epochs = EPOCHS


class Story(Section):
    boundary: Name
    neurons: Width


class Longer(Section):
    """The story's network, trained for longer."""

    epochs: Epochs = 5_000
    seeds: SeedCount = 200


class Noisy(Section):
    """Every width, trained on a small sample of the story's data with some labels flipped."""

    rows: Annotated[Whole, Field(ge=MIN_ROWS, le=ROWS)] = 100
    noise: Annotated[float, Field(ge=0, le=MAX_NOISE)] = 0.1
    epochs: Epochs = 5_000
    seeds: SeedCount = 100


class Lesson(Section):
    good_f1: Annotated[float, Field(gt=0, le=1)] = 0.99
    longer: Longer = Longer()
    noisy: Noisy = Noisy()


class Lab(Section):
    """The stored fits that the lab opens on."""

    boundary: Name
    neurons: Widths
    replicates: SeedCount


class Teach(Section):
    answers: bool = True


class Course(Section):
    title: str = "Many Fits"
    chapters: list[str] | None = None  # by default, every page
    extra_results: list[Result] = Field(default=[])  # for figures on the teacher's own pages
    boundaries: Annotated[dict[Name, Boundary], Field(min_length=1)]
    grid: Grid
    story: Story
    lesson: Lesson = Lesson()
    lab: Lab
    teach: Teach = Teach()
    metabric: Metabric = Metabric()

    _path: Path = PrivateAttr(Path("site/course.yml"))

    @property
    def path(self) -> Path:
        return self._path

    def has(self, chapter: str) -> bool:
        return self.chapters is None or chapter in self.chapters

    def needs(self, result: Result) -> bool:
        """Whether `precompute` must keep `result` fresh, and the build must read it."""
        return self.has(CHAPTER_OF[result]) or result in self.extra_results

    def seed_count(self, boundary: str) -> int:
        return self.boundaries[boundary].seeds or self.grid.seeds

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        for part, boundary, widths in (
            ("story", self.story.boundary, [self.story.neurons]),
            ("lab", self.lab.boundary, self.lab.neurons),
        ):
            check_choice("boundary", boundary, self.boundaries, f"{part}.boundary: ")
            if absent := [width for width in widths if width not in self.grid.widths]:
                raise ValueError(f"{part}.neurons: {absent[0]} is not in grid.widths. Add it.")
        goes_bigger = any(map(self.has, ("story", "seeds", "teach")))
        if goes_bigger and self.story.neurons == max(self.grid.widths):
            raise ValueError("grid.widths: add a width above story.neurons, to go bigger with.")
        most = min(self.seed_count(self.lab.boundary), MAX_FITS // len(self.lab.neurons))
        if self.lab.replicates > most:
            raise ValueError(f"lab.replicates: the lab can open on at most {most} stored seeds.")
        if self.needs("lesson") and self.lesson.longer.epochs <= self.grid.epochs:
            raise ValueError(f"lesson.longer.epochs: must be above the grid's {self.grid.epochs}.")
        return self


def find_site() -> Path:
    """./site where there is one, or else the copy that was installed with the package."""
    installed = Path(__file__).resolve().parents[2]
    for site in Path("site"), installed / "sitegen/bundled/site", installed / "site":
        if (site / "course.yml").is_file():
            return site
    raise FileNotFoundError("There is no site/course.yml here. Name one with --course.")


def load_course(path: Path) -> Course:
    """The course in `path`, or a ValueError that names each mistake and where it is."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no course file at {path}.")
    try:
        course = Course.model_validate(yaml.load(path.read_bytes(), _NoRepeats))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ValueError(f"{path}, line {line}: {error.problem}.") from None
    except yaml.YAMLError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except ValidationError as error:
        raise ValueError("\n".join(f"{path}: {plain(e)}" for e in error.errors())) from None
    course._path = path
    return course


class _NoRepeats(yaml.SafeLoader):
    """YAML keeps the last of two equal keys, which would silently drop a copied boundary."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        names = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in names[:place]:
                problem = f'"{key.value}" appears twice'
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)
