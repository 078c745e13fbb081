"""Edits are never lost, and code from elsewhere neither runs by itself nor reaches anything."""

import pytest
from playwright.sync_api import expect

from sitegen.code import library
from tests.harness.code_page import CodePage
from tests.harness.sandbox_probe import PRINTS, other_host, probe


@pytest.fixture
def without_python(new_page, site_url):
    page = new_page(failed_requests=True)
    page.context.route("**/assets/python/*", lambda route: route.abort())
    return CodePage(page, site_url)


def test_edits_survive_a_reload_an_example_a_second_tab_and_starting_again(without_python):
    code = without_python.open().write("first = 1")
    code.button("tanh").click()
    code.write("smooth = 2").page.reload()
    expect(code.editor).to_have_text("smooth = 2")
    code.button("Original").click()
    expect(code.editor).to_have_text("first = 1")

    second = CodePage(code.page.context.new_page(), code.site).open()
    expect(second.editor).to_have_text("first = 1")
    second.write("second = 3").button("Start again").click()
    expect(second.editor).to_contain_text("One neural network")
    code.page.reload()
    expect(code.editor).to_have_text("first = 1")

    for text in "second = 3", "first = 1":
        third = CodePage(code.page.context.new_page(), code.site).open()
        third.page.get_by_label("Earlier edits").select_option(index=1)
        expect(third.editor).to_have_text(text)


def test_a_browser_that_will_not_store_edits_says_so(without_python):
    without_python.page.add_init_script("Storage.prototype.setItem = () => { throw new Error() }")
    code = without_python.open().write("kept = False")
    expect(code.page.get_by_text("not keeping your edits")).to_be_visible()


def test_files_open_as_people_save_them_or_are_refused_by_name(without_python, tmp_path):
    code = without_python.open("example=tanh")
    script = code.download("Download script").read_text("utf-8")

    def choose(content):
        (tmp_path / "mine.py").write_bytes(content)
        code.page.locator("input[type=file]").set_input_files(tmp_path / "mine.py")

    choose(script.replace("\n", "\r\n").encode("utf-8-sig"))
    expect(code.page.get_by_text("came from a file")).to_be_visible()
    refused = {
        script.encode("utf-16"): "not UTF-8",
        b"#" * 200_000: "too long",
        "# größe".encode("cp1252"): "not UTF-8",
        b"": "is empty",
    }
    for content, words in refused.items():
        choose(content)
        expect(code.page.locator(".code-files-said")).to_contain_text(words)
    again = code.download("Download script").read_text("utf-8")
    assert again == script
    assert again.startswith(library.examples()["tanh"].code)


def test_linked_code_waits_for_run_and_reaches_no_host_and_no_storage(browser, site_url):
    # Not new_page, which would fail the test for each refusal that the browser logs.
    with other_host() as (host, asked), browser.new_context(service_workers="block") as context:
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        code = CodePage(context.new_page(), site_url).open("seeds=2&epochs=1&workers=1")
        code.write(probe(host, site_url)).button("Copy link").click()
        expect(code.page.get_by_text("Copied.")).to_be_visible()
        link = code.page.evaluate("navigator.clipboard.readText()")
        code.write("mine = 1")

        code.page.goto(link[:-40])
        expect(code.page.get_by_text("link is damaged")).to_be_visible()
        code.page.goto(link.replace("?", "?run=1&workers=1&"))
        code.until_workers(1).until("idle")
        expect(code.page.get_by_text("came from a link")).to_be_visible()
        expect(code.editor).to_contain_text("import js")
        expect(code.printed).to_have_count(0)

        code.run().until("done")
        for line in PRINTS:
            expect(code.printed).to_contain_text(line)
        code.page.evaluate(f"fetch('http://{host}/from-the-page').then(() => 0)")
        assert asked == ["/from-the-page"]
        code.button("Original").click()
        expect(code.editor).to_have_text("mine = 1")


@pytest.mark.slow
def test_it_runs_offline_after_a_visit_to_another_page(new_page, site_url):
    page = new_page(service_workers="allow", failed_requests=True)
    page.goto(site_url)
    page.wait_for_selector("html[data-offline=ready]", timeout=240_000)
    page.context.set_offline(True)
    CodePage(page, site_url).open("seeds=1&epochs=1&workers=1").run().until("done")
