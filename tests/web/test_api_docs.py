from playwright.sync_api import expect

from tests.web.tables import home


def test_the_api_is_described_with_nothing_fetched_from_outside(host, new_tab):
    tab, own, outside = new_tab(), f"{home(host)}/", []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    tab.page.context.route(lambda url: not url.startswith(own), refuse)
    tab.page.goto(f"{own}docs")
    tab(".opblock-summary", "Send command").click()
    expect(tab(".examples-select option", "amend")).to_be_attached()
    assert outside == []
