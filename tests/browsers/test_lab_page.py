"""Firefox and WebKit give Chromium's scores, and keep them."""

from selenium.webdriver.support.wait import WebDriverWait

from tests.harness.lab_page import LabPage

QUERY = "knots=-10,-7;-4,6;3,-6;10,7&neurons=3,8&seeds=1,2&workers=1"
READ_TABLE = "return [...document.querySelectorAll('.fits tbody td')].map((td) => td.textContent)"


def finished_table(driver, ended="#lab:is([data-state=done], [data-state=error])"):
    wait = WebDriverWait(driver, 180)
    root = wait.until(lambda _: driver.find_element("css selector", ended))
    assert root.get_attribute("data-state") != "error", root.text
    driver.find_element("xpath", "//button[.='Table']").click()
    return wait.until(lambda _: driver.execute_script(READ_TABLE))


def test_a_shared_link_gives_chromiums_scores_and_a_reload_keeps_them(new_page, site_url, driver):
    lab = LabPage(new_page(), site_url).open(QUERY).fit()
    lab.page.wait_for_url("**run=1")
    lab.button("Table").click()
    lab.button("Seed").wait_for()
    expected = lab.page.evaluate(f"() => {{ {READ_TABLE} }}")
    assert len(expected) == 4 * 5

    driver.get(f"{lab.page.url}&workers=1")
    assert finished_table(driver) == expected
    WebDriverWait(driver, 60).until(lambda _: driver.execute_script("return history.state"))
    driver.refresh()
    assert finished_table(driver, "#lab[data-state=idle]") == expected  # and nothing trained
