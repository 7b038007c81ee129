from tests.support.heritage import a_legacy, heritage_game


def test_a_member_browses_the_cards_and_finds_one(visit):
    member = heritage_game().storyteller
    a_legacy(member, "The Long Night")
    her = visit().sign_in(member)
    her.open("/c/canyon/heritage/")
    her.follow("The cards")
    her.follow("Missions")
    her.sees("Raise a Host", "at least 3 warlike characters")
    her.fill({"Find a card": "torpor"})
    her.field("Legacy").select_option(label="The Long Night")
    her.press("Show")
    her.sees("As they stand in The Long Night", "Town Executioner")
    her.follow("Schemes")
    her.sees("Stake and Seal", "Send an infamous rival follower into torpor")
