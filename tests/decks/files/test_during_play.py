from concurrent.futures import ThreadPoolExecutor

from tests.rooms.client import answer, http, play_to_the_end, start_game


def test_games_go_on_while_twenty_thousand_cards_are_imported(server):
    server.add_user("importer", "organiser")
    token = server.manage("token", "importer").split()[-1]
    api, headers = http(server.url), {"Authorization": f"Bearer {token}"}
    answer(api.post("/decks", json={"title": "Huge import"}, headers=headers), 201)
    content = "".join(f"Dare number {n}\n" for n in range(20_000))
    with ThreadPoolExecutor(1) as pool:
        upload = pool.submit(
            api.post, "/decks/huge-import/import", content=content, headers=headers
        )
        while True:
            assert play_to_the_end(start_game(server.url, "spicify"))["result"]
            if upload.done():
                break
    assert answer(upload.result())["added"] == 20_000
    answer(api.delete("/decks/huge-import", headers=headers), 204)
    assert "database is locked" not in server.log.read_text()
