import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

from flask import Flask

from service import slow_lane


def test_heavy_requests_take_turns_and_never_hold_up_a_light_one():
    server, go_on, running = Flask(__name__), threading.Event(), []
    slow_lane.install(server)
    server.post("/light", endpoint="light")(lambda: "done")

    @server.post("/heavy")
    def heavy():
        running.append(True)
        assert go_on.wait(30)
        together = len(running)
        running.pop()
        return str(together)

    def send():
        return server.test_client().post("/heavy", json={"contents": "data:text/csv;base64,AA=="})

    count = slow_lane.MOST_WAITING + 2
    with ThreadPoolExecutor(count) as pool:
        replies = as_completed([pool.submit(send) for _ in range(count)])
        refused = next(replies).result()
        assert server.test_client().post("/light", json={}).text == "done"
        go_on.set()
        assert [reply.result().text for reply in replies] == ["1"] * (count - 1)
    assert refused.status_code == 503
    assert "busy" in refused.json["errors"][0]["message"]
    assert send().status_code == 200
