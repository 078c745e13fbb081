"""Work is never lost silently."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.lab_page import LabPage

RUN = "knots=-10,-5;1,5;10,-5&neurons=3&seeds=1,2,3&epochs=5&workers=1&run=1"
VERSION_1 = Path(__file__).with_name("saved-lab-v1.json")
STORAGE_1 = json.loads(Path(__file__).with_name("browser-storage-v1.json").read_text())

PLANT = """async ({ database, keys, records, state, query }) => {
  const opening = indexedDB.open(database);
  opening.onupgradeneeded = () => opening.result.createObjectStore("labs");
  await new Promise((done) => { opening.onsuccess = done });
  const writing = opening.result.transaction("labs", "readwrite");
  writing.objectStore("labs").put(records[0], keys[0]);
  await new Promise((done) => { writing.oncomplete = done });
  history.replaceState(state, "", query);
}"""


def open_file(lab, file):
    lab.page.locator(".menu input[type=file]").set_input_files(file)


def until_stored(lab, other_than=None):
    lab.page.wait_for_function(
        "old => history.state?.lab && history.state.lab !== old", arg=other_than
    )
    return lab.page.evaluate("history.state.lab")


def without_python(lab):
    """So that whatever is on show after this was kept, and not trained again."""
    lab.page.context.route("**/assets/python/*", lambda route: None)
    lab.page.context.route("**/assets/app/python-*", lambda route: None)


def duplicate(lab):
    twin = LabPage(lab.page.context.new_page(), lab.site).open()
    entry = [lab.page.evaluate("history.state"), "", lab.page.url]
    twin.page.evaluate("entry => history.replaceState(...entry)", entry)
    twin.page.reload()
    return twin


def test_nothing_done_in_a_duplicated_tab_costs_the_first_its_fits(lab):
    fits = lab.open(RUN).until("done").fits()
    view = until_stored(lab)
    twin = duplicate(lab)
    expect(twin.dots).to_have_count(3)
    twin.button("Clear").click()
    twin.button("4 neurons").click()
    assert len(twin.fit().fits()) == 6
    twin.button("Clear").click()
    until_stored(twin, view)

    without_python(lab)
    lab.page.reload()
    expect(lab.dots).to_have_count(3)
    assert lab.fits().equals(fits)

    # Even deleting them for good leaves those that an open tab shows.
    twin.page.on("dialog", lambda question: question.accept())
    twin.press("Earlier work…")
    twin.button("Delete").click()
    row = twin.page.locator("dialog .row")
    expect(row.filter(has_text="6 fits")).to_have_count(0)
    lab.press("Earlier work…")
    expect(lab.page.locator("dialog .row")).to_contain_text("3 fits")
    lab.page.reload()
    expect(lab.dots).to_have_count(3)


def test_work_survives_a_skip_link_and_a_reload_while_offline(new_lab):
    lab = new_lab(python=False, failed_requests=True).open()
    open_file(lab, VERSION_1)
    view = until_stored(lab)
    lab.page.get_by_role("link", name="Skip to content").press("Enter")
    lab.page.wait_for_url("**#*")
    lab.page.reload()
    expect(lab.page.locator(".selected h3")).to_have_text("3 neurons, seed 2")
    until_stored(lab, view)

    lab.page.context.set_offline(True)
    with pytest.raises(Exception, match="ERR_INTERNET_DISCONNECTED"):
        lab.page.reload()
    lab.page.wait_for_url("chrome-error://**")
    lab.page.context.set_offline(False)
    lab.page.reload()
    expect(lab.dots).to_have_count(3)


def test_what_the_first_release_stored_in_a_browser_opens_whole(new_lab):
    lab = new_lab(python=False).open()
    database = STORAGE_1["database"].replace("SITE", lab.site)
    lab.page.evaluate(PLANT, STORAGE_1 | {"database": database})
    lab.page.reload()
    expect(lab.dots).to_have_count(3)
    assert lab.fits().f1.tolist() == STORAGE_1["f1"]

    old = json.loads(STORAGE_1["records"][0]["lab"])
    new = json.loads(lab.download("Save lab").read_text())
    assert new["version"] == 2
    assert new["settings"].items() >= old["settings"].items()
    assert (new["selected"], new["pinned"]) == (old["selected"], old["pinned"])
    for before, after in zip(old["shelves"], new["shelves"], strict=True):
        for was, now in zip(before["fits"], after["fits"], strict=True):
            assert now["origin"] == ("stored" if was.pop("stored") else "own")
            assert now.items() >= was.items()

    lab.open("knots=-10,0;10,1").press("Earlier work…")
    rows = lab.page.locator("dialog .row")
    expect(rows).to_have_count(2)
    row = rows.filter(has_text="3 fits on your boundary of 4 knots")
    expect(row).to_contain_text("2 neurons; F1 0.838 to 0.852")
    expect(row.locator("svg .region-a")).to_be_visible()
    row.get_by_role("button", name="Open").click()
    assert lab.fits().f1.tolist() == STORAGE_1["f1"]


def test_a_saved_lab_opens_whole_in_another_browser(new_lab):
    first, second = new_lab(python=False).open(), new_lab(python=False).open()
    open_file(first, VERSION_1)
    expect(first.page.locator(".selected h3")).to_have_text("3 neurons, seed 2")
    fits = first.fits()
    assert fits.seed.tolist() == [1, 2, 3]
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


def test_cancelling_gives_the_stored_fits_back(lab):
    stored = lab.open("neurons=30&replicates=50&workers=1").dots
    expect(stored).to_have_count(50)
    lab.button("Fit models").click()
    expect(lab.page.locator(".dot.training").first).to_be_attached()
    expect(lab.page.locator(".dot.stored")).to_have_count(0)
    lab.button("Cancel").click()
    expect(lab.page.locator(".dot.stored")).to_have_count(50)


def test_a_framed_lab_trains_in_a_sandbox_and_offers_a_file(lab, serve, tmp_path):
    """As a course page on another origin frames it."""
    sandbox = "allow-scripts allow-same-origin allow-downloads"
    small = "show=neurons,seed,fit,spread,selected,menu&embed=1"
    address = f"{lab.site}lab/?neurons=3&replicates=2&epochs=5&workers=1&{small}"
    (tmp_path / "index.html").write_text(
        f'<link rel="icon" href="data:,"><iframe sandbox="{sandbox}" width="700" height="640"'
        f' src="{address}"></iframe>'
    )
    lab.page.goto(serve(tmp_path))
    frame = lab.page.frame_locator("iframe")
    expect(frame.locator(".frame-warning, .boundary, .further")).to_have_count(0)
    frame.get_by_role("button", name="Fit models").click()
    expect(frame.locator("#lab")).to_have_attribute("data-state", "done")
    for part in ".swarm", ".selected svg.square":
        expect(frame.locator(part).first).to_be_in_viewport(ratio=1)

    with lab.page.expect_download() as download:
        frame.locator(".frame-warning").get_by_role("button", name="Save lab").click()
    assert len(json.loads(download.value.path().read_text())["shelves"][0]["fits"]) == 2
    frame.get_by_role("button", name="Copy link").click()  # a frame has no clipboard
    assert "seeds=" in frame.locator("dialog textarea").input_value()
