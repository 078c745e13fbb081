"""How a network learns. Most of these take apart the story's last failure and its success."""

from dataclasses import asdict, replace

from pywasm import Dataset, boundary_data, score
from sitegen.assets import pack_floats, pack_sample
from sitegen.figures import Props, figure
from sitegen.grid.cast import ShownFit, pick_cast
from sitegen.grid.primer import early_epochs, loss_along
from sitegen.grid.shipping import ship_task
from sitegen.pages import Inputs

MODULE = "seeds/primer/figures.ts"


@figure(MODULE)
def one_neuron(inputs: Inputs) -> Props:
    """One neuron on the square, with a slider for each weight."""
    return {}


@figure(MODULE)
def sum_of_neurons(inputs: Inputs) -> Props:
    """A good fit beside its neurons, which the reader can switch off."""
    task, data, _, good = _examples(inputs)
    return {"task": task, "fit": asdict(good), "points": pack_sample(data.test)}


@figure(MODULE)
def descent(inputs: Inputs) -> Props:
    """A ball that rolls down the real loss, on the path from a bad fit to a good one."""
    task, data, line, good = _examples(inputs)
    loss = loss_along(line.network, good.network, data.train)
    return {"task": task, "fits": [asdict(line), asdict(good)], "loss": loss}


@figure(MODULE)
def replay(inputs: Inputs) -> Props:
    """Two seeds' training, side by side, with a slider for the epoch."""
    task, data, *pair = _examples(inputs)
    epochs, seeds = inputs.course.grid.epochs, [fit.seed for fit in pair]
    frames = [
        [
            asdict(replace(fit, f1=score(now, data.test).f1, weights=pack_floats(now.weights)))
            | {"at": epoch}
            for fit, now in zip(pair, networks, strict=True)
        ]
        for epoch, networks in early_epochs(data.train, pair[0].neurons, seeds, epochs)
    ]
    return {"task": task, "frames": [*frames, [asdict(fit) for fit in pair]]}


@figure(MODULE)
def scoring(inputs: Inputs) -> Props:
    """A fit's mistakes, accuracy and F1, as the reader leans it towards one class."""
    task, data, line, _ = _examples(inputs)
    return {"task": task, "fit": asdict(line), "points": pack_sample(data.test)}


def _examples(inputs: Inputs) -> tuple[Props, Dataset, ShownFit, ShownFit]:
    course = inputs.course
    cast, name = pick_cast(course, inputs.grid.fits), course.story.boundary
    data = boundary_data(course.boundaries[name].knots)
    return ship_task(course, name), data, cast.attempts[-1], cast.retry
