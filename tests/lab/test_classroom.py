"""Exercise mode, and one picture of the class."""

import base64
import re

import pytest
from playwright.sync_api import expect

import pywasm

TENT = [(-10, -8), (0, 6), (10, -8)]
KNOTS = "knots=-10,-8;0,6;10,-8"


def test_an_exercise_states_its_task_lists_attempts_and_keeps_its_seed(lab, check_access):
    seed = 48211
    scores = {
        (neurons, epochs): pywasm.fit(TENT, neurons, [seed], epochs)[0].f1
        for neurons, epochs in [(4, 1), (30, 10), (4, 40)]
    }
    target = round((scores[4, 1] + min(scores[30, 10], scores[4, 40])) / 2, 2)
    query = f"{KNOTS}&neurons=4&seeds={seed}&epochs=1&target={target}&most=4&hide=seed,panels"
    sealed = base64.urlsafe_b64encode(query.encode()).decode().rstrip("=")
    page = lab.open(f"sealed={sealed}&workers=1").page
    task = page.locator(".task")
    expect(task).to_contain_text(f"Reach an F1 of {target} on the test points with at most 4")
    expect(page.locator(".knot, .swarm, [aria-label=Preset]")).to_have_count(0)

    verdicts = "Not solved yet", "too many neurons", "Solved, at attempt 3"
    for ((neurons, epochs), f1), verdict in zip(scores.items(), verdicts, strict=True):
        lab.button(f"{neurons} neurons").click()
        lab.type("Epochs", str(epochs))
        lab.button("Fit models").click()
        expect(task).to_contain_text(verdict)
        shown = re.search(r"reached (\d\.\d+)", task.inner_text())[1]
        assert float(shown) == pytest.approx(f1, abs=0.002)

    page.wait_for_function("history.state?.lab")
    expect(page.locator(".attempts tbody tr")).to_have_count(3)
    on_screen = page.locator("#lab").aria_snapshot() + page.url
    assert str(seed) not in on_screen
    assert not re.search(r"\bseeds?\b", on_screen, re.IGNORECASE)
    check_access(page)


def test_students_send_one_fit_each_and_the_teacher_sees_them_all(new_lab, check_access):
    clipboard = {"permissions": ["clipboard-read", "clipboard-write"]}
    teacher, student = new_lab(**clipboard), new_lab(**clipboard)

    def copied(lab, button):
        lab.button(button).click()
        expect(lab.button(button)).to_have_text("Copied ✓")
        return lab.page.evaluate("navigator.clipboard.readText()")

    teacher.open(f"{KNOTS}&neurons=3&epochs=5&panel=class&workers=1")
    handed_out = copied(teacher, "Copy the students' link")
    sent = []
    for way in "link", "file":
        student.page.goto("about:blank")
        student.page.goto(f"{handed_out}&workers=1")
        heading = student.until("done").page.locator(".task h2").inner_text()
        sent.append(int(heading.removeprefix("Your seed is ")))
        if way == "link":
            link = copied(student, "Copy my result")
    saved = student.download("Save lab").read_bytes()

    chat = f"""10:42:01 From Ana to Everyone: 100001
        [10:43] Student 12: my seed is 100002, F1 0.853
        Bo: here ({link}).
        Cy: mine did not load
        Di: {link.replace("0,6", "0,5")}
        Ed: 100001"""
    teacher.page.get_by_label("Paste their seeds or links").fill(chat)
    teacher.page.locator(".classroom input[type=file]").set_input_files(
        [
            {"name": "flo.json", "mimeType": "", "buffer": saved},
            {"name": "cut.json", "mimeType": "", "buffer": saved[:200]},
        ]
    )
    expect(teacher.page.locator(".left-out li")).to_contain_text(
        ["It is on other data", "cut.json", "It holds no seed"]
    )
    teacher.button("Show the class").click()
    fits = teacher.until("done").fits()
    assert fits.seed.tolist() == sorted({*sent, 100_001, 100_002})
    native = pywasm.fit(TENT, 3, fits.seed, epochs=5)
    assert fits.f1.tolist() == pytest.approx([fit.f1 for fit in native], abs=0.002)
    expect(teacher.page.locator(".class-picture .dot")).to_have_count(len(fits))
    expect(teacher.page.locator(".class-picture .overlaid path[d]")).to_have_count(len(fits))
    check_access(teacher.page)
