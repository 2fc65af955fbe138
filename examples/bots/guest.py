"""A bot that accepts an invitation on an `inarow host`, and plays at random. docs/host.md describes the messages.

pip install websockets
python guest.py "http://127.0.0.1:4454/?play=0123456789abcdef"
"""

import json
import random
import sys
from urllib.parse import parse_qs, urljoin, urlsplit

from websockets.sync.client import connect


def play(link: str) -> None:
    game_id = parse_qs(urlsplit(link).query)["play"][0]
    with connect(urljoin(link, "games").replace("http", "ws", 1)) as socket:
        socket.send(json.dumps({"type": "join", "id": game_id}))
        socket.send(json.dumps({"type": "accept", "name": "Random", "legal": True}))
        seat = None
        answered = None
        for text in socket:
            message = json.loads(text)
            if message["type"] == "error":
                sys.exit(message["message"])
            elif message["type"] == "seated":
                seat = message["seat"]
            elif message["result"]:
                print(json.dumps(message["result"]))
                return
            # A state also comes when somebody arrives or leaves, so each ply is answered only once.
            elif message["to_act"] == seat and message["ply"] != answered:
                answered = message["ply"]
                action = random.choice(message["legal"])
                socket.send(json.dumps({"type": "act", "ply": answered, "action": action}))


if __name__ == "__main__":
    if len(sys.argv) != 2 or "play=" not in sys.argv[1]:
        sys.exit(__doc__)
    play(sys.argv[1])
