"""Work is never lost silently."""

from pathlib import Path

from playwright.sync_api import expect

from tests.harness.lab_page import LabPage

RUN = "knots=-10,-5;1,5;10,-5&neurons=3&seeds=1,2,3&epochs=5&workers=1&run=1"
VERSION_1 = Path(__file__).with_name("saved-lab-v1.json")


def open_file(lab, file):
    lab.page.locator(".menu input[type=file]").set_input_files(file)


def until_stored(lab):
    lab.page.wait_for_function("history.state?.lab")


def test_work_survives_a_reload_a_link_and_a_duplicated_tab(lab):
    fits = lab.open(RUN).until("done").fits()
    until_stored(lab)
    lab.page.context.route("**/assets/app/python-*", lambda route: None)  # nothing can retrain
    lab.page.reload()
    assert lab.fits().equals(fits)

    twin = LabPage(lab.page.context.new_page(), lab.site).open()
    twin.page.evaluate("s => history.replaceState(s, '')", lab.page.evaluate("history.state"))
    twin.page.evaluate("url => history.replaceState(history.state, '', url)", lab.page.url)
    lab.button("Accuracy").click()
    twin.page.reload()
    twin.button("Clear").click()
    lab.button("F1").click()
    mine, theirs = lab.page, twin.page
    while mine.evaluate("history.state.lab") == theirs.evaluate("history.state.lab"):
        mine.wait_for_timeout(100)
    lab.page.reload()
    assert lab.fits().equals(fits)

    lab.open("knots=-10,0;10,1")
    expect(lab.dots).to_have_count(0)
    lab.unfold("Save and open")
    lab.button("Earlier work…").click()
    lab.page.locator("dialog .row", has_text="3 fits").get_by_role("button", name="Open").click()
    assert lab.fits().equals(fits)


def test_a_saved_lab_opens_whole_in_another_browser(new_lab):
    first, second = new_lab(python=False).open(), new_lab(python=False).open()
    open_file(first, VERSION_1)
    expect(first.page.locator(".selected h3")).to_have_text("3 neurons, seed 2")
    fits = first.fits()
    assert fits.seed.tolist() == [1, 2, 3]
    first.unfold("Save and open")
    open_file(second, first.download("Save lab"))
    expect(second.dots).to_have_count(3)
    assert second.fits().equals(fits)

    text = VERSION_1.read_text()
    for damaged, message in {
        text[:-40]: "cut short",
        text.replace('"version": 1', '"version": 3'): "newer Many Fits",
        text.replace('"neurons": 3', '"neurons": 4'): "weights do not fit",
    }.items():
        open_file(second, {"name": "lab.json", "mimeType": "", "buffer": damaged.encode()})
        expect(second.notice).to_contain_text(message)
    assert second.fits().equals(fits)


def test_full_or_blocked_storage_is_said(new_lab):
    for broken in "IDBObjectStore.prototype.put", "IDBFactory.prototype.open":
        lab = new_lab(python=False)
        lab.page.add_init_script(f"{broken} = () => {{ throw new DOMException('No room') }}")
        open_file(lab.open(), VERSION_1)
        expect(lab.notice.last).to_contain_text("storage is full or blocked")
        assert '"many-fits-lab"' in lab.download("Save it as a file").read_text()
