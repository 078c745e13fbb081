"""The lesson on seeds."""

from dataclasses import asdict

import pandas as pd

from precompute.formats.course import Course
from pywasm import Network, boundary_data
from pywasm.boundary import count_bends
from pywasm.network import count_parameters
from sitegen.assets import Assets, pack_sample
from sitegen.grid import claims
from sitegen.grid.advice import fit_to_noise, train_for_longer
from sitegen.grid.cast import Cast, middle, pick_cast, shown
from sitegen.grid.primer import loss_along, replay
from sitegen.grid.shipping import ship_cell, ship_task, cell_of
from sitegen.pages import Inputs


def context(inputs: Inputs) -> dict[str, object]:
    course, grid = inputs.course, inputs.grid
    cast = pick_cast(course, grid.fits)
    findings, boundaries = {}, []
    for name, boundary in course.boundaries.items():
        fits = grid.fits[grid.fits["boundary"] == name]
        findings[name] = claims.find(fits, course.lesson.good_f1, count_bends(boundary.knots))
        boundaries.append(ship_task(course, name) | _boundary(inputs.assets, fits, findings[name]))

    longer, noisy, wanted = train_for_longer(course, grid), fit_to_noise(grid.noisy), course.lesson
    knots = course.boundaries[course.story.boundary].knots
    clean = boundary_data(knots, wanted.noisy.rows).train
    flipped = boundary_data(knots, wanted.noisy.rows, wanted.noisy.noise).train
    return {
        "findings": findings,
        "longer": longer,
        "noisy": noisy,
        "wrong_labels": int((clean.labels != flipped.labels).sum()),
        "fit_count": len(grid.fits),
        "claims": claims,
        "fewest_seeds": min(map(course.seed_count, course.boundaries)),
        "parameters": count_parameters,
        "data": {
            "goodF1": wanted.good_f1,
            "sure": claims.SURE,
            "story": course.story.boundary,
            "boundaries": boundaries,
            "primer": _primer(course, grid.fits, cast),
            "longer": asdict(longer) | {"epochs": wanted.longer.epochs},
            "noisy": {
                "widths": [asdict(width) for width in noisy.widths],
                "sample": pack_sample(flipped),
                "settings": wanted.noisy.model_dump(exclude={"seeds"}),
            },
        },
    }


def _boundary(assets: Assets, fits: pd.DataFrame, found: claims.Findings) -> dict[str, object]:
    cells = [cell for _, cell in fits.groupby("neurons")]
    widths = [
        asdict(width)
        | ship_cell(assets, cell)
        | {"best": asdict(shown(cell.iloc[[width.best]])[0])}
        for width, cell in zip(found.widths, cells, strict=True)
    ]
    typical = asdict(middle(cells[-1], "f1"))
    return {"widths": widths, "small": found.widths.index(found.small), "typical": typical}


def _primer(course: Course, fits: pd.DataFrame, cast: Cast) -> dict[str, object]:
    """Joshua's last failure and his success, which the primer takes apart."""
    data = boundary_data(course.boundaries[course.story.boundary].knots)
    pair = cast.attempts[-1], cast.retry
    weights = cell_of(course, fits, course.story.neurons).set_index("seed")["weights"]
    line, good = (Network(weights[fit.seed]) for fit in pair)
    seeds = [fit.seed for fit in pair]
    epochs, frames = replay(data.train, course.story.neurons, seeds, course.grid.epochs)
    return {
        "fits": [asdict(fit) for fit in pair],
        "test": pack_sample(data.test),
        "loss": loss_along(line, good, data.train),
        "epochs": [*epochs, course.grid.epochs],
        "frames": [*frames, [fit.weights for fit in pair]],
    }
