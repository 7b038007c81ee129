"""The campaign, without a database. `games.play_through` shows how its parts fit together."""
