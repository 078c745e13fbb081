"""Each figure of the published chapter, driven as a reader would and checked against the study."""

import gzip
import re

import pytest
from playwright.sync_api import expect


def top(model, k):
    return {gene for gene, rank in enumerate(model.rank) if rank <= k and model.importance[gene]}


def cells(figure, model):
    return figure.locator(f'[data-model="{model.name}"] td').all_text_contents()


def test_the_opening_figures_show_the_controls(open_chapter, study, saved_csv):
    page, controls = open_chapter(), study.by_method("control")
    workflow = page.locator(".far-workflow")
    expect(workflow).to_contain_text(f"{controls[0].accuracy.estimate:.1%}")
    expect(workflow).to_contain_text(f"“{study.top_features('control-1')[0]} is critical")
    assert [row["gene"] for row in saved_csv(workflow)][:25] == study.top_features("control-1")

    named = set().union(*(model.top for model in controls))
    drawn = page.locator(".strip").evaluate_all(
        "all => all.map(s => [s.title, [...s.querySelectorAll('.cell')].map(c => c.textContent)])"
    )
    assert len(drawn) == min(60, len(named))
    for name, ranks in drawn:
        expected = [model.rank[study.features.index(name)] for model in controls]
        assert ranks == [str(rank) if rank <= study.top else "" for rank in expected]
    core = named.intersection(*(model.top for model in controls))
    assert page.locator(".core .strip").count() == len(core)
    assert len(saved_csv(page.locator(".far-ranks"))) == len(named)

    for model in study.by_method("paper", "printed", "reliance")[:3]:
        shared = len(named & set(model.top))
        assert cells(page.locator(".far-lists"), model)[-1] == f"{shared} of {study.top}"

    assert page.locator(".tex .katex").count() == page.locator(".tex").count() > 10
    soft = page.locator(".far-soft-rank")
    curve = saved_csv(soft)
    soft.get_by_role("slider").fill("36")
    expect(soft).to_contain_text(f"Soft rank {float(curve[36]['soft_rank']):.2f}")
    expect(soft).to_contain_text(f"True rank {curve[36]['hard_rank']}")


def test_any_two_models_can_be_compared(open_chapter, study, saved_csv):
    page = open_chapter()
    compare, patients = page.locator(".far-compare"), page.locator(".far-patients")
    left, right = study.model("control-2"), study.model("far-2")
    compare.get_by_label("Compared with").select_option(left.name)
    compare.get_by_label("Model", exact=True).select_option(right.name)
    for k in 1, 25, 100:
        compare.get_by_role("slider").fill(str(k))
        shared = len(top(left, k) & top(right, k))
        expect(compare.locator("output")).to_contain_text(f"share {shared} of their top {k} ")
        assert compare.locator("path").count() == len(top(left, k) | top(right, k))
    for row in saved_csv(compare):
        assert int(row["far-2 rank"]) == right.rank[study.features.index(row["gene"])]

    for side, model in ("left", left), ("right", right):
        expect(compare.locator(f".pair .{side}")).to_contain_text(
            f"{model.accuracy.low:.1%} to {model.accuracy.high:.1%}"
        )
        counts = patients.locator(f".{side} .count").all_text_contents()
        assert list(map(int, counts)) == [count for row in model.confusion for count in row]
    matrix = saved_csv(patients, ".right caption button")
    assert [int(matrix[0][name]) for name in study.classes] == right.confusion[0]

    def dots():
        return patients.locator(".right .map path").evaluate_all(
            "all => all.map(path => path.getAttribute('d').split('M').length - 1)"
        )

    differ = study.disagreement[study.models.index(left)][study.models.index(right)]
    assert dots() == [study.labels.count(at) for at in range(len(study.classes))]
    patients.get_by_role("button", name="Cluster").click()
    assert dots() == [right.cluster.count(at) for at in sorted(set(right.cluster))]
    patients.get_by_role("button", name="Disagreement").click()
    assert dots() == [len(study.labels) - differ, differ]
    expect(patients).to_contain_text(f"disagree on {differ:,} patients")
    disputed = [row["patient"] for row in saved_csv(patients) if row["disagree"] == "true"]
    assert len(disputed) == differ
    patients.get_by_text("List these patients").click()
    expect(patients.locator("details tbody th").first).to_have_text(disputed[0])


def test_the_verdicts_and_audits_are_the_study_s(open_chapter, study, metabric, saved_csv):
    page = open_chapter()
    for model in study.by_method("paper", "ban") + study.by_method("reliance")[:3]:
        accuracy, balanced, _, verdict = cells(page.locator(".far-verdicts"), model)
        assert accuracy == f"{model.accuracy.estimate:.1%}"
        assert (balanced, verdict) == (f"{model.balanced_accuracy:.1%}", model.verdict)
        _, change, let_go, _, overlaps = cells(page.locator(".far-reliance"), model)
        cost = 100 * model.shuffle_cost.estimate
        assert float(change.replace("−", "-")) == pytest.approx(-cost, abs=0.051)
        assert let_go == ("Yes" if model.let_go else "No")
        assert overlaps == " · ".join(str(overlap.shared) for overlap in model.overlaps)
    for name in "verdicts", "reliance":
        rows = saved_csv(page.locator(f".far-{name}"))
        assert [float(r["accuracy"]) for r in rows] == [m.accuracy.estimate for m in study.models]

    far, sets = study.model("far-1"), study.baselines.random_sets
    lead = far.against_ban
    assert (cells(page.locator(".far-twins"), far)[-1] == "A tie") == (lead.low <= 0 <= lead.high)
    assert float(saved_csv(page.locator(".far-twins"))[0]["low"]) == lead.low
    beaten = sum(score < far.top_alone for score in sets)
    random = page.locator(".far-random")
    assert cells(random, far)[1:] == [f"{far.top_alone:.1%}", f"{beaten} of {len(sets)}"]
    assert [float(row["accuracy"]) for row in saved_csv(random)][-len(sets) :] == sets

    stand_ins = page.locator(".far-stand-ins")
    stand_ins.get_by_role("button", name="Show").click()
    drawn = stand_ins.locator(".stand-in").evaluate_all(
        "all => all.map(row => [...row.querySelectorAll('button')].map(b => b.title))"
    )
    pairs = [[study.features[pair.old], study.features[pair.new]] for pair in far.stand_ins]
    assert sorted(drawn) == sorted(pairs)
    assert len(saved_csv(stand_ins)) == len(pairs)

    er = saved_csv(page.locator("figure:has(#er-status)"))
    assert er[1]["Accuracy"] == f"{metabric.er.model('far-1').accuracy.estimate:.1%}"
    theirs = saved_csv(page.locator("figure:has(#gene-counts)"))
    assert [row["The paper"] for row in theirs] == ["65", "9", "75", "26"]
    named = {gene for model in study.by_method("control") for gene in model.top}
    assert theirs[0]["Ours, repaired"] == str(len(named))
    page.get_by_role("link", name="Explore the ER study").click()
    expect(page.locator(".conclusion p")).to_have_text(metabric.er.conclusion)


def test_a_choice_reaches_every_figure_and_the_link(open_chapter, study, saved_csv):
    page = open_chapter()
    curve, last = page.locator(".far-curve"), study.by_method("reliance")[-1]
    assert [row["verdict"] for row in saved_csv(curve)] == [point.verdict for point in study.curve]
    curve.get_by_role("button", name="far-1:").focus()
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(curve.locator(".reading")).to_contain_text(f"scores {last.accuracy.estimate:.1%}")
    gene = study.top_features("control-1")[0]
    page.locator(f'.strip[title="{gene}"]').click()
    page.get_by_role("slider", name="Top k").fill("10")
    expect(page).to_have_url(re.compile(rf"\?model={last.name}&gene={gene}&k=10$"))

    page.reload()
    for name in "lists", "verdicts", "reliance", "random":
        expect(page.locator(f".far-{name} .chosen")).to_have_attribute("data-model", last.name)
    for name in "workflow", "ranks", "compare", "stand-ins", "lookup":
        chosen = page.locator(f'.far-{name} [title="{gene}"][aria-pressed="true"]')
        expect(chosen.first).to_be_attached()
    expect(page.locator(".far-lists .followed").first).to_be_attached()
    expect(page.get_by_role("slider", name="Top k")).to_have_value("10")
    page.get_by_role("button", name="Stop following").click()
    expect(page).not_to_have_url(re.compile("gene="))


def test_a_gene_can_be_looked_up_even_from_a_stale_link(open_chapter, study, saved_csv):
    page = open_chapter("?model=gone&gene=GONE&k=-4&colour=plaid")
    expect(page).to_have_url(re.compile("far-models/$"))
    lookup = page.locator(".far-lookup")
    for gene in study.model("control-1").top[0], study.marked[0], len(study.features) - 1:
        lookup.get_by_role("searchbox").fill(f" {study.features[gene].lower()}")
        star = "★" if gene in study.marked else ""
        expect(lookup.locator(".subject")).to_have_text(study.features[gene] + star)
        ranks = [str(m.rank[gene]) if m.importance[gene] else "–" for m in study.models]
        expect(lookup.locator(".tile b")).to_have_text(ranks)
        spared = any(gene in m.without and m.verdict == "equivalent" for m in study.models)
        assert (lookup.locator(".answer b").text_content() == "Yes.") == spared
    assert [int(row["rank"]) for row in saved_csv(lookup)] == [m.rank[gene] for m in study.models]
    lookup.get_by_role("searchbox").fill("no such gene")
    expect(lookup).to_contain_text("None of this table’s genes is called “no such gene”.")


def test_it_is_light_until_python_is_asked_for(new_page, site_url):
    page, responses = new_page(), []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"{site_url}far-models/#paper", wait_until="networkidle")
    expect(page.locator(".far-live")).to_be_attached()
    expect(page.locator("#paper")).to_be_in_viewport()
    assert not [response.url for response in responses if "/python/" in response.url]
    assert sum(len(gzip.compress(response.body(), 6)) for response in responses) < 1_500_000


def test_results_that_do_not_arrive_are_reported(new_page, site_url):
    page = new_page(failed_requests=True)
    page.route("**/metabric-*.json", lambda route: route.abort())
    page.goto(f"{site_url}far-models/")
    expect(page.get_by_text("The results could not be loaded")).to_be_visible()


@pytest.mark.parametrize(("width", "scheme"), [(375, "dark"), (1366, "light")])
def test_it_is_for_everyone(open_chapter, study, check_access, width, scheme):
    page = open_chapter(
        f"?gene={study.top_features('control-1')[0]}",
        viewport={"width": width, "height": 700},
        color_scheme=scheme,
    )
    check_access(page)
