import json

import pytest

from tests.support.punch import CARBINE, acting, attacking, battleground, fight, refused, send, shows


def all_that_is_read(seat):
    return json.dumps([seat.state(), seat.log(), seat.log("fr"), seat.offers()], ensure_ascii=False)


def with_shade():
    table = battleground()
    weapon = CARBINE | {"name": "Garrot"}
    table.gm("punch.add_character", name="Shade", sheet={"weapons": [weapon]}, hidden=True)
    return table


def ambush(**fields):
    return attacking("shade", "hugh", [6], weapon="Garrot", **fields)


def test_a_hidden_attacker_is_revealed_by_the_attack():
    table = with_shade()
    send(table.gm, ambush())
    assert table.ana.state()["table"]["hits"]["hugh"]["attacker"] == "shade"
    assert "Shade attacks Hugh" in table.ana.told()


def test_the_victim_of_one_who_stays_hidden_sees_the_hit_their_roll_and_their_wound_and_no_more():
    table = with_shade()
    fight(table, shade=6, hugh=1)
    send(table.gm, ambush(stay_hidden=True))
    assert table.ana.state()["table"]["hits"] == {"hugh": {"attacker": None, "defence": 5, "wounds": 2}}
    assert table["table.hits.hugh.attacker"] == "shade"
    assert table.ana.told() == "Hugh must defend against 5 or take 2 ranks."
    read = all_that_is_read(table.ana)
    table.ana("punch.defend", character="hugh", dice={"defence": [2]})
    assert table.ana.told().startswith("Hugh defends: 2 against 5, a failure.")
    read += all_that_is_read(table.ana)
    assert "shade" not in read.lower()
    assert "Garrot" not in read


def test_hiding_someone_takes_them_out_of_hits_and_proposals():
    table = battleground()
    send(table.gm, attacking("chief", "bo", [6]))
    send(table.ana, attacking("hugh", ["chief", "goon"], bonus={"Tir": 1}))
    table.gm("punch.wound", character="chief", ranks=1, defence=4)
    table.gm("set_hidden", character="chief", hidden=True)
    assert "chief" not in json.dumps(table.ana.state())
    shows(table.ana.state()["table"]["proposals"]["hugh"], targets=["goon"])


def test_a_hidden_target_of_an_approved_attack_is_not_told():
    table = battleground()
    send(table.ana, attacking("hugh", "chief", [6, 6], bonus={"Tir": 1}))
    table.gm("set_hidden", character="chief", hidden=True)
    table.gm("punch.approve", character="hugh")
    assert "chief" not in json.dumps(table.ana.log()[-1]).lower()


def test_players_see_the_ranks_dealt_to_an_npc_and_not_the_rank_reached():
    table = battleground()
    send(table.gm, attacking("hugh", "goon", [6], [1]))
    assert table.ana.told().endswith("Goon takes 2 ranks.")
    assert table.gm.told().endswith("Goon is at rank 2: Grièvement blessé.")
    assert "wound_taken" not in all_that_is_read(table.ana)


def test_an_npcs_atouts_and_dice_stay_with_the_gm():
    table = battleground()
    table.gm("punch.award_dice", character="chief", count=4)
    table.gm("punch.allocate", character="chief", atouts={"Ruse": 3})
    send(table.gm, acting("chief", [1, 4], bonus={"Ruse": 1}))
    assert table.ana.told() == "Chief acts: (1, 4) → 4 against 4, a success."
    table.gm("punch.push", character="chief", ranks=4)
    table.gm("punch.discard", character="chief", atouts={"Ruse": 1})
    table.gm("punch.heal", character="chief", ranks=1)
    assert "Ruse" not in all_that_is_read(table.ana)
    assert all(set(part) == {"sealed"} for e in table.ana.log()[-3:] for part in [e["command"], *e["events"]])


@pytest.mark.parametrize("npc", ["goon", "chief"])
def test_a_refusal_tells_nothing_of_an_npcs_sheet(npc):
    table = battleground()
    assert refused(table.ana, attacking("hugh", npc, [6], [1])) == "forbidden"
    assert refused(table.ana, acting(npc, atout="Ruse")) == "forbidden"
    assert table.ana.refused("punch.push", character=npc, ranks=1) == "forbidden"
