"""What a client does with the protocol's messages, written without the product's help."""

import copy


def merged(target, patch):
    """RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key), value)
    return result


class Screen:
    """What one client holds. It fails on a gap or a duplicate."""

    def __init__(self):
        self.seq, self.hash, self.board, self.tally, self.feed = 0, None, {}, {}, []

    def take(self, message):
        if message["type"] == "snapshot":
            self.board, self.tally = message.get("board", {}), message.get("tally", {})
            self.feed = copy.deepcopy(message.get("feed", []))
        else:
            assert message["seq"] == self.seq + 1, f"after {self.seq} came {message['seq']}"
            self.board = merged(self.board, message.get("board", {}))
            self.tally = merged(self.tally, message.get("tally", {}))
            for item in self.feed if "struck" in message or "restored" in message else ():
                if item["seq"] in message.get("struck", ()):
                    item["struck"] = True
                if item["seq"] in message.get("restored", ()):
                    del item["struck"]
            self.feed += copy.deepcopy(message.get("feed", []))
        self.seq, self.hash = message["seq"], message["hash"]
