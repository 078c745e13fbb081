import pytest
from playwright.sync_api import expect

from pywasm.planted import planted_data
from pywasm.trainer import Trainer
from sitegen.figures.planted import planted_tables


def test_accuracy_holds_and_then_falls_as_features_are_banned(open_chapter, saved_csv):
    page = open_chapter(viewport={"width": 375, "height": 700}, has_touch=True, is_mobile=True)
    live, planted = page.locator(".far-live"), planted_tables()

    def train(rounds):
        for done in range(1, rounds + 1):
            live.locator(".primary").tap()
            expect(live.locator(".score")).to_have_count(done)
            expect(live.get_by_role("status")).to_have_attribute("data-running", "false")
        return saved_csv(live)

    rows = train(5)
    scores = [float(row["accuracy"]) for row in rows]
    assert min(scores[:4]) > 0.95
    assert scores[4] == pytest.approx(0.5, abs=0.03)
    assert not any(row["best_possible"] for row in rows)
    expect(live.get_by_role("status")).to_contain_text("about a coin toss")

    source = planted["tables"][0]["source"]
    data = planted_data(**{name: value for name, value in source.items() if name != "kind"})
    trainer = Trainer(data.train, [planted["neurons"]], [1])
    trainer.advance(planted["epochs"])
    right = trainer.networks()[0][0].predict(data.test.points) == data.test.labels
    assert scores[0] == pytest.approx(right.mean(), abs=0.002)

    live.get_by_role("button", name="Reveal the truth").tap()
    expect(live.get_by_role("button", name="signal", pressed=True)).to_have_count(12)
    ceilings = [float(row["best_possible"]) for row in saved_csv(live)]
    assert scores == pytest.approx(ceilings, abs=0.02)

    live.get_by_label("Planted table").select_option("Table 2")
    first, second = train(2)
    assert float(first["accuracy"]) > 0.95 > 0.55 > float(second["accuracy"])
    live.get_by_role("button", name=f"Ban {first['top'][0]}", exact=True).tap()  # brings it back
    live.get_by_role("button", name="Train a network").tap()
    expect(live.locator(".score")).to_have_count(3)
    assert float(saved_csv(live)[2]["accuracy"]) > 0.9


def test_a_failed_download_of_python_is_reported(open_chapter):
    page = open_chapter(failed_requests=True)
    page.route("**/assets/python/*", lambda route: route.abort())
    page.get_by_role("button", name="Train a network").click()
    expect(page.locator(".far-live").get_by_role("status")).to_contain_text("could not be down")
