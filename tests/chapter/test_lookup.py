"""The look-up answers for the gene that was asked for, and for no other."""

import re

from playwright.sync_api import expect

from pywasm.numbers import signed

SHORT_ANSWERS = {
    "spare": "Yes.",
    "avoided": "Yes.",
    "replaceable": re.compile("^Yes"),
    "needed": "None was found.",
    "unsure": "These patients cannot say.",
    "untested": "Not tested.",
}


def test_keys_typed_one_at_a_time_never_reach_another_gene(open_chapter, study):
    page = open_chapter()
    lookup = page.locator(".far-lookup")
    box = lookup.get_by_role("searchbox")
    assert not {"ESR1", "PGR"} & set(study.features)
    for name in "ESR1", "PGR", "HER2", "gata3":
        box.clear()
        for length, key in enumerate(name, 1):
            box.press(key)
            typed = name[:length]
            if gene := {"HER2": "ERBB2", "gata3": "GATA3"}.get(typed):
                expect(lookup.locator(".subject")).to_have_text(gene)
                expect(page).to_have_url(re.compile(rf"\?gene={gene}$"))
            else:
                expect(lookup.locator(".found")).to_contain_text(f"“{typed}” is not in this table.")
                expect(lookup.locator(".answer")).to_have_count(0)
        if name == "HER2":
            expect(lookup).to_contain_text("HER2 is another name for it.")

    box.fill("GAT")
    lookup.get_by_role("button", name="GATA3").dblclick()
    expect(box).to_have_value("GATA3")
    lookup.get_by_role("button", name="GATA3").click()
    expect(lookup.locator(".subject")).to_have_text("GATA3")


def test_a_link_lands_on_its_answer(open_chapter):
    page = open_chapter("?gene=gata3")
    expect(page.locator(".far-lookup .answer")).to_be_in_viewport()
    expect(page.locator(".far-lookup .subject")).to_have_text("GATA3")
    page = open_chapter("?gene=ESR1&model=gone&split=99")
    expect(page.get_by_text("“ESR1” is not in this table.")).to_be_in_viewport()
    expect(page).to_have_url(re.compile(r"far-models/\?gene=ESR1$"))


def test_each_answer_is_the_stored_one(open_details, study, saved_csv):
    lookup = open_details().locator(".far-lookup")
    fits = [fit for model in study.by_role("control") for fit in model.folds]
    rows = {row.feature: row for row in study.feature_rows}
    assert set(rows) == set(study.controls_top)
    for gene in {study.answers.index(answer) for answer in study.answers} | {study.controls_top[0]}:
        lookup.get_by_role("searchbox").fill(f" {study.features[gene].lower()}")
        expect(lookup.locator(".subject")).to_contain_text(study.features[gene])
        expect(lookup.locator(".answer b")).to_have_text(SHORT_ANSWERS[study.answers[gene]])
        times = sum(gene in fit.top for fit in fits)
        expect(lookup).to_contain_text(f"in {times} of {len(fits)} ordinary fits")
        if study.answers[gene] == "spare":
            change = signed(-rows[gene].drop_cost.estimate)
            expect(lookup.locator(".answer")).to_contain_text(f"by {change} points")
        ranks = [str(model.rank[gene] or "") for model in study.models]
        expect(lookup.locator(".tile b")).to_have_text([rank or "–" for rank in ranks])
        assert [row["rank"] for row in saved_csv(lookup)] == ranks
