"""Each figure of the second page, driven as a reader would and checked against the study."""

import re

from playwright.sync_api import expect

from pywasm.numbers import fixed, percent, signed, whole


def top(model, k):
    return {gene for gene, rank in enumerate(model.rank) if rank and rank <= k}


def test_the_method_s_figures_are_the_study_s(open_details, study, cells, saved_csv):
    page, controls = open_details("?split=2"), study.by_role("control")
    drawn = page.locator(".strip").evaluate_all(
        "all => all.map(s => [...s.querySelectorAll('.label, .cell')].map(c => c.textContent))"
    )
    assert len(drawn) >= study.top
    for name, *ranks, _ in drawn:
        gene = study.features.index(name.removesuffix("★"))
        lists = [model.folds[1].top for model in controls]
        assert ranks == [str(each.index(gene) + 1) if gene in each else "" for each in lists]

    for model in study.by_role("paper") + study.by_role("far")[:3]:
        shared = [
            len(set(fit.top) & {gene for control in controls for gene in control.folds[split].top})
            for split, fit in enumerate(model.folds)
        ]
        assert cells(page.locator(".far-lists"), model.name) == [
            f"{shared[1]} of {study.top}",
            fixed(sum(shared) / len(shared), 1),
        ]
    far = study.model("far-1")
    listed = page.locator('.far-signatures [data-row="far-1"]')
    often = [percent(far.times_named(gene) / len(far.folds)) for gene in far.top]
    expect(listed.locator(".times")).to_have_text(often)
    expect(listed).to_contain_text(f"hold {percent(far.top_share)} of importance")
    expect(page.locator(".far-signatures figcaption")).to_contain_text(study.list_note)

    expect(page.locator(".arithmatex .katex")).to_have_count(page.locator(".arithmatex").count())
    soft = page.locator(".far-soft-rank")
    curve = saved_csv(soft)
    soft.get_by_role("slider").fill("36")
    expect(soft).to_contain_text(f"Soft rank {fixed(float(curve[36]['soft_rank']), 2)}")
    expect(soft).to_contain_text(f"True rank {curve[36]['hard_rank']}")


def test_any_two_models_can_be_compared(open_details, study, saved_csv):
    page = open_details()
    compare, patients = page.locator(".far-compare"), page.locator(".far-patients")
    left, right = study.model("control-2"), study.model("far-2")
    compare.get_by_label("Compared with").select_option(left.name)
    compare.get_by_label("Model", exact=True).select_option(right.name)
    for k in 1, 25, 100:
        compare.get_by_role("slider").fill(str(k))
        shared = len(top(left, k) & top(right, k))
        expect(compare.locator("output")).to_contain_text(f"share {shared} of their top {k} ")
        assert compare.locator("path").count() == len(top(left, k) | top(right, k))
    ranks = {row["gene"]: row["far-2 rank"] for row in saved_csv(compare)}
    assert ranks == {gene: str(right.rank[study.features.index(gene)] or "") for gene in ranks}
    assert "" in ranks.values()  # a gene with no weight has no rank

    for side, model in ("left", left), ("right", right):
        expect(compare.locator(f".pair .{side}")).to_contain_text(
            f"{percent(model.score.low, 1)} to {percent(model.score.high, 1)}"
        )
        counts = patients.locator(f".{side} .count").all_text_contents()
        assert list(map(int, counts)) == [count for row in model.confusion for count in row]
    matrix = saved_csv(patients, ".right caption")
    assert [int(matrix[0][name]) for name in study.classes] == right.confusion[0]

    def dots():
        return patients.locator(".right .map path").evaluate_all(
            "all => all.map(path => path.getAttribute('d').split('M').length - 1)"
        )

    differ = study.disagreement[study.models.index(left)][study.models.index(right)]
    clusters = right.patient_map.cluster
    assert dots() == [study.labels.count(at) for at in range(len(study.classes))]
    patients.get_by_role("button", name="Cluster").click()
    assert dots() == [clusters.count(at) for at in sorted(set(clusters))]
    patients.get_by_role("button", name="Disagreement").click()
    assert dots() == [len(study.labels) - differ, differ]
    expect(patients).to_contain_text(f"disagree on {differ:,} patients")
    disputed = [row["patient"] for row in saved_csv(patients) if row["disagree"] == "true"]
    assert len(disputed) == differ
    patients.get_by_text("List these patients").click()
    expect(patients.locator("details tbody th").first).to_have_text(disputed[0])

    compare.get_by_label("Compared with").select_option(right.name)
    expect(compare.get_by_label("Model", exact=True)).to_have_value(left.name)


def test_the_verdicts_and_audits_are_the_study_s(open_details, study, metabric, cells, saved_csv):
    page = open_details()
    verdicts, reliance = page.locator(".far-verdicts").first, page.locator(".far-reliance")
    for model in study.by_role("paper", "twin") + study.by_role("far")[:3]:
        assert cells(verdicts, model.name) == [
            percent(model.score.estimate, 1),
            percent(model.balanced_accuracy, 1),
            signed(model.gap.estimate),
            model.verdict,
        ]
        assert cells(reliance, model.name) == [
            signed(-model.shuffle_cost.estimate),
            "Yes" if model.let_go else "No",
            " · ".join(whole(overlap.shared) for overlap in model.overlaps),
        ]
    for figure in verdicts, reliance:
        scores = [float(row["score"]) for row in saved_csv(figure)]
        assert scores == [model.score.estimate for model in study.models]

    far, sets = study.model("far-1"), study.baselines.random_sets
    lead, twins = far.against_ban, page.locator(".far-twins")
    assert (cells(twins, far.name) == ["No clear winner"]) == (lead.low <= 0 <= lead.high)
    assert float(saved_csv(twins)[0]["low"]) == lead.low
    beaten = sum(score < far.top_alone for score in sets)
    random = page.locator(".far-random")
    assert cells(random, far.name) == [percent(far.top_alone, 1), f"{beaten} of {len(sets)}"]
    assert [float(row["score"]) for row in saved_csv(random)][-len(sets) :] == sets

    stand_ins = page.locator(".far-stand-ins")
    stand_ins.get_by_role("button", name="Show").click()
    drawn = stand_ins.locator(".stand-in").evaluate_all(
        "all => all.map(row => [...row.querySelectorAll('button')].map(b => b.title))"
    )
    pairs = [[study.features[pair.old], study.features[pair.new]] for pair in far.stand_ins]
    assert sorted(drawn) == sorted(pairs)
    assert len(saved_csv(stand_ins)) == len(pairs)

    er = saved_csv(page.locator("figure:has(#er-status)"))
    assert er[1]["Accuracy"] == percent(metabric.er.model("far-1").score.estimate, 1)
    theirs = saved_csv(page.locator("figure:has(#gene-counts)"))
    assert [row["The paper"] for row in theirs] == ["65", "9", "75", "26"]
    assert [row["Ours, repaired"] for row in theirs[2:]] == ["75.0", "0.0"]
    page.get_by_role("link", name="Explore the ER study").click()
    expect(page.locator(".answer-first")).to_have_text(" ".join(metabric.er.answer))


def test_a_choice_reaches_every_figure_and_the_link(open_details, study, saved_csv):
    page = open_details()
    curve, last = page.locator(".far-curve"), study.by_role("far")[-1]
    assert [row["verdict"] for row in saved_csv(curve)] == [point.verdict for point in study.curve]
    curve.get_by_role("button", name="far-1:").focus()
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(curve.locator(".reading")).to_contain_text(f"scores {percent(last.score.estimate, 1)}")
    gene = study.features[study.controls_top[0]]
    page.locator(f'.strip[title^="{gene}:"]').click()
    page.get_by_role("slider", name="Top k").fill("10")
    expect(page).to_have_url(re.compile(rf"\?model={last.name}&gene={gene}&k=10$"))

    page.reload()
    for name in "lists", "verdicts", "repeats", "reliance", "random":
        expect(page.locator(f".far-{name} .chosen").first).to_have_attribute("data-row", last.name)
    for name in "ranks", "signatures", "compare", "stand-ins", "lookup", "features":
        chosen = page.locator(f'.far-{name} [aria-pressed="true"]', has_text=gene)
        expect(chosen.first).to_be_attached()
    expect(page.locator(".far-lists .followed").first).to_be_attached()
    expect(page.get_by_role("slider", name="Top k")).to_have_value("10")
    page.get_by_role("button", name="Stop following").click()
    expect(page).not_to_have_url(re.compile("gene="))
