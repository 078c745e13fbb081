"""site/course.yml: everything a teacher chooses, checked before any work starts."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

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
from precompute.formats.typed_yaml import read_yaml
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


def _digits(given: object) -> object:
    """Pydantic would read 1.000, which is a thousand in much of the world, as 1."""
    if isinstance(given, bool) or (isinstance(given, str) and not given.lstrip("-").isdecimal()):
        raise ValueError(f"Expected a number in digits alone, such as 1000; found {given!r:.60}.")
    return given


Whole = Annotated[int, BeforeValidator(_digits)]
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


def _usual_story(given: dict[str, Any]) -> Story:
    """The first boundary, at the narrowest width."""
    return Story(boundary=next(iter(given["boundaries"])), neurons=given["grid"].widths[0])


def _usual_lab(given: dict[str, Any]) -> Lab:
    """The story's boundary, at its width and at the widest."""
    story, grid = given["story"], given["grid"]
    own = given["boundaries"].get(story.boundary)
    seeds = (own and own.seeds) or grid.seeds
    widths = [story.neurons, grid.widths[-1]]
    return Lab(boundary=story.boundary, neurons=widths, replicates=min(20, seeds))


class Course(Section):
    title: str = "Many Fits"
    chapters: list[str] | None = None  # by default, every page
    extra_results: list[Result] = Field(default=[])  # for figures on the teacher's own pages
    boundaries: Annotated[dict[Name, Boundary], Field(min_length=1)]
    grid: Grid
    story: Story = Field(default_factory=_usual_story)
    lesson: Lesson = Lesson()
    lab: Lab = Field(default_factory=_usual_lab)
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
    return Path("site") if Path("site/course.yml").is_file() else installed_site()


def installed_site() -> Path:
    packages = Path(__file__).resolve().parents[2]
    bundled = packages / "sitegen/bundled/site"
    return bundled if bundled.is_dir() else packages / "site"  # the latter in an editable install


def load_course(path: Path) -> Course:
    """The course in `path`, or a ValueError that names each mistake and where it is."""
    if not path.is_file():
        raise FileNotFoundError(f"There is no course file at {path}.")
    try:
        course = Course.model_validate(read_yaml(path.read_bytes()))
    except ValidationError as error:
        # A default that waits on a mistaken setting is no second mistake.
        mistakes = [e for e in error.errors() if e["type"] != "default_factory_not_called"]
        raise ValueError("\n".join(f"{path}: {plain(e)}" for e in mistakes)) from None
    except ValueError as error:
        raise ValueError(f"{path}, {error}") from None
    course._path = path
    return course
