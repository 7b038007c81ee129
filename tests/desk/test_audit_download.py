def test_the_csv_is_not_gzipped_in_pieces_though_pages_are_compressed(game):
    client, gzip = game.client(game.auditor), {"Accept-Encoding": "gzip"}
    assert client.get(game.url("audit"), headers=gzip)["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in client.get(game.url("audit_csv"), headers=gzip)


def test_dates_can_be_nights_of_the_game(game):
    game.character("Ada", xp=3)
    game.turn()
    game.character("Bea", xp=3)
    asked = {"kind": "xp", "since": "1994-03-02", "until": "1994-03-02", "calendar": "game"}
    page = game.client(game.auditor).get(game.url("audit"), asked).text
    assert "Bea" in page
    assert "Ada" not in page
