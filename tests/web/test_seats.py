"""Getting a seat, keeping it, and losing it."""

import pytest
from playwright.sync_api import expect

from tests.support.hosting import Host
from tests.web.tab import PHONE
from tests.web.tables import home, link, opened


def test_a_phone_is_back_in_its_seat_and_last_weeks_link_leads_to_the_next_session(table, new_tab):
    gm, ana = new_tab().open(link(table.gm)), new_tab(PHONE).open(link(table.ana))
    assert table.ana.token not in ana.page.url
    ana.page.reload()
    expect(ana(".session")).to_contain_text("Ana")

    gm.menu("Start the next session")
    gm.type("Session name", "The morning after")
    gm.tap("Start")
    expect(gm("h1")).to_have_text("The morning after")
    expect(ana("h1")).to_have_text("The morning after")
    later = new_tab(PHONE).open(link(table.ana))
    expect(later("h1")).to_have_text("The morning after")
    later.awaits("Ada")

    ana.page.goto(home(table.gm.host))
    expect(ana(".earlier li")).to_have_count(1)
    ana(".earlier a", "The morning after").click()
    ana.seated().menu("Statistics")
    expect(ana.dialog).to_contain_text("Ada")


@pytest.mark.parametrize(
    ("name", "suggested"),
    [
        ("Game of February 29", "Game of March 7"),
        ("Game of March 7", "Game of March 7 (2)"),
        ("Raid", "Raid 2"),
        ("Raid 9", "Raid 10"),
    ],
)
def test_the_next_session_is_named_by_todays_date_or_the_next_number(host, new_tab, name, suggested):
    gm = new_tab()
    gm.page.clock.set_fixed_time("2028-03-07T12:00:00")
    gm.open(link(opened(host, "/v1/sessions", ruleset="destiny", name=name)))
    gm.menu("Start the next session")
    expect(gm.dialog.get_by_label("Session name")).to_have_value(suggested)


def test_last_weeks_invite_seats_a_newcomer_at_this_weeks_session(table, new_tab):
    table.gm.call("POST", "/next", {"name": "The morning after"}).expect(201)
    ben = new_tab(PHONE)
    ben.excuse("status of 409")
    ben.page.goto(f"{home(table.gm.host)}/join/{table.gm.session}#{table.gm.invites['player']}")
    ben.page.get_by_label("Your name").fill("Ben")
    ben.tap("Sit down")
    expect(ben(".session")).to_contain_text("The morning after")
    expect(ben.counter("Ben")).to_have_text("3")


def test_the_gm_seats_someone_with_no_phone_and_ends_anothers_link(table, new_tab):
    gm, ana = new_tab().open(link(table.gm)), new_tab(PHONE).open(link(table.ana))
    ana.excuse("status of 401")
    gm.menu("Seats")
    gm.tap("Someone with no phone")
    gm.type("Name", "Ben")
    gm.confirm()
    expect(ana.counter("Ben")).to_have_text("3")
    gm.tap("Remove", gm(".seats li", "Ana"))
    gm.confirm()
    expect(ana("h1")).to_have_text("This link no longer opens a seat")


def test_a_spectator_is_offered_nothing(table, new_tab):
    seated = table.gm.call("POST", "/seats", {"name": "Sam", "role": "spectator"}).expect(201)
    sam = new_tab().open(link(table.gm._replace(token=seated["token"])))
    expect(sam(".sheet h2")).to_have_text("Ada")
    expect(sam(".offer, .controls button, .composer, button.number, button.box")).to_have_count(0)


def test_the_host_key_is_asked_for_unless_the_start_link_brought_it(tmp_path, new_tab):
    with Host(tmp_path, tmp_path / "store.db", INTRIGUE_HOST_KEY="open-sesame-0123456789") as host:
        guest, owner = new_tab(), new_tab()
        guest.excuse("Failed to load resource")
        guest.page.goto(home(host))
        guest.tap("Try the demo", guest(".game", "Polaris"))
        guest.type("Host key", "open-sesame-0123456789")
        guest.tap("Continue")
        guest.seated()
        owner.page.goto(f"{home(host)}/#key=open-sesame-0123456789")
        owner.tap("Try the demo", owner(".game", "Polaris"))
        owner.seated().page.close()
        guest.page.close()
