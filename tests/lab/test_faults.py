"""Each fault gets a plain message and a way forward, and costs no finished fit."""

import pytest
from playwright.sync_api import expect

QUICK = "neurons=3&seeds=1,2&epochs=5&workers=1"
RUNTIME = "**/assets/python/*"


def test_bad_links_are_refused_at_once(new_lab):
    lab = new_lab(python=False)
    for query, message in {
        "knots=-10,0;5": "two numbers",
        "knots=1,1;1,2": "share the same x",
        "knots=-10,0;11,0": "in the square",
        "knots=" + ";".join(f"{x / 20},0" for x in range(101)): "2 to 100 knots",
        "neurons=65": "from 1 to 64",
        "neuron=3": "did you mean “neurons”",
        "neurons=2,3&replicates=1001": "at most 2,000 fits",
        "epochs=5001": "from 1 to 5,000",
        "seeds=<b>x</b>": "“<b>x</b>”",
        "rate=0": "above 0",
        "gap=4,-4": "such as -4,4",
        "hide=everything": "The controls are",
        "fits=3:1,2:5": "cut short",
    }.items():
        lab.open(f"{query}&run=1").until("error")
        expect(lab.notice).to_contain_text(message)
        expect(lab.button("Cancel")).to_be_disabled()


def test_bad_text_in_a_field_stops_the_fit(new_lab):
    lab = new_lab(python=False).open()
    lab.type("Epochs", "lots")
    lab.button("Fit models").click()
    expect(lab.notice).to_contain_text("epochs must be a whole number")
    expect(lab.button("Cancel")).to_be_disabled()


def test_an_empty_class_and_a_diverging_rate(lab):
    lab.open(f"knots=-10,10;10,10&{QUICK}&run=1").until("error")
    expect(lab.notice).to_contain_text("leaves class B with no training points")
    lab.page.get_by_label("Preset").select_option("line tent")
    lab.fit()
    for rate in "1e30", "1000":
        lab.type("Learning rate", rate)
        lab.button("Fit models").click()
        expect(lab.notice).to_contain_text(f"learning rate of {float(rate):g} overshoot")
    assert (lab.fits().rate == 0.01).sum() == 2
    lab.type("Learning rate", "0.01")
    lab.type("Epochs", "100")
    lab.type("Adam's betas", "0.99,0")
    lab.button("Fit models").click()
    expect(lab.notice).to_contain_text("betas of 0.99,0 overshoot. Try betas of 0.9,0.999")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda route: route.fulfill(status=503), "the server answered 503"),
        (lambda route: route.fulfill(body=route.fetch().body()[:-999]), "damaged"),
    ],
)
def test_a_failed_download_can_be_tried_again(new_lab, answer, message):
    lab = new_lab(failed_requests=True)
    lab.page.route("**/numpy.zip*", answer)
    lab.open(f"{QUICK}&run=1").until("error")
    expect(lab.notice).to_contain_text(message)
    lab.page.unroute("**/numpy.zip*")
    lab.button("Try again").click()
    assert len(lab.until("done").fits()) == 2


def test_a_stalled_download_times_out(new_lab):
    lab = new_lab(python=False)
    lab.page.clock.install()
    with lab.page.expect_request(RUNTIME):
        lab.open()
    lab.page.clock.fast_forward(31_000)
    expect(lab.notice).to_contain_text("nothing arrived for 30 seconds")


def test_the_runtime_downloads_once_for_all_workers_and_visits(lab):
    asked = []
    lab.page.context.route(
        RUNTIME, lambda route: (asked.append(route.request.url), route.continue_())
    )
    lab.open("workers=2").until_workers(2)
    lab.open("workers=1").until_workers(1)  # routing switches the HTTP cache off
    assert len(asked) == len(set(asked)) > 0


def test_a_crashed_worker_is_replaced(lab):
    lab.open(f"{QUICK}&run=1").until("done")
    lab.page.workers[0].evaluate(
        "() => { setTimeout(() => { throw new Error('on purpose') }, 900) }"
    )
    lab.type("Epochs", "1000")
    lab.button("Fit models").click()
    expect(lab.notice).to_contain_text("worker crashed")
    assert len(lab.fits()) == 2
    lab.button("Try again").click()
    assert len(lab.until("done").fits()) == 4


def test_cancelling_editing_and_going_offline(new_lab):
    lab = new_lab(failed_requests=True)
    kept = lab.open(f"{QUICK}&run=1").until("done").fits()
    lab.page.context.set_offline(True)
    lab.type("Epochs", "5000")
    for _ in range(5):
        lab.button("Fit models").click()
        lab.button("Cancel").click()
    expect(lab.dots).to_have_count(2)

    lab.button("Fit models").click()
    expect(lab.page.locator(".dot.training")).to_have_count(2)
    lab.page.locator(".knot").nth(1).hover()
    lab.page.mouse.down()
    lab.page.mouse.move(150, 300, steps=4)
    lab.page.mouse.up()
    expect(lab.notice).to_contain_text("training stopped")
    expect(lab.dots).to_have_count(0)
    lab.button("Go back to it").click()

    lab.type("Epochs", "5")
    assert lab.fit().fits().equals(kept)
