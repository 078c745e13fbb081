"""What the lesson on seeds says. Its figures are in sitegen/figures/."""

from pywasm import boundary_data
from pywasm.network import count_parameters
from sitegen.grid import claims, reporting
from sitegen.grid.advice import fit_to_noise, train_for_longer
from sitegen.grid.shipping import cell_of
from sitegen.pages import Inputs


def context(inputs: Inputs) -> dict[str, object]:
    course, grid = inputs.course, inputs.grid
    knots, wanted = course.boundaries[course.story.boundary].knots, course.lesson
    clean = boundary_data(knots, wanted.noisy.rows)
    flipped = boundary_data(knots, wanted.noisy.rows, wanted.noisy.noise)
    own, rival = (cell_of(course, grid.fits, n) for n in reporting.rival_widths(course))
    whole = reporting.compare_widths(own, rival, wanted.good_f1)
    worse, better = (own, rival) if whole.chance.estimate < 0.5 else (rival, own)
    return {
        "findings": {
            name: claims.of_boundary(course, grid.fits, name)[1] for name in course.boundaries
        },
        "longer": train_for_longer(course, grid),
        "noisy": fit_to_noise(grid.noisy),
        "wrong_labels": int((clean.train.labels != flipped.train.labels).sum()),
        "fit_count": len(grid.fits),
        "claims": claims,
        "fewest_seeds": min(map(course.seed_count, course.boundaries)),
        "parameters": count_parameters,
        "rivals": whole,
        "wrong_winner": reporting.chance_of_winning(worse, better),
        "best_of": reporting.BEST_OF,
        "beats_itself": reporting.chance_of_winning(own, own, reporting.BEST_OF),
        "averaging": reporting.average_or_choose(own, clean.test, wanted.good_f1),
    }
