"""Statistics counted the plain way, from the events that the API gives. It shares no code with
the service."""

from collections import Counter, defaultdict


def count(games):
    """`games` is each game's events, in the order played. Gives each logged player's `Counted`."""
    players = defaultdict(Counted)
    for game, events in games:
        standing = [event for event in events if not event.get("retracted")]
        kinds = [event.get("kind") for event in standing]
        if kinds.count("void") == kinds.count("restore"):
            _count_game(game, standing, players)
    return players


class Counted:
    def __init__(self):
        self.totals = Counter()
        self.hands = []


def _seated(standing):
    seated = [*standing[0]["players"]]
    for event in standing:
        if event["type"] == "join" and event["seat"] == len(seated):
            seated.append(event["player"])
        elif event["type"] == "amend" and event.get("player"):
            if event["player"] in seated:
                seated[seated.index(event["player"])] = seated[event["seat"]]
            seated[event["seat"]] = event["player"]
    return seated


def _count_game(game, standing, players):
    opening, seated = standing[0], _seated(standing)
    was_played = any(e["type"] == "tally" or e.get("how", "misdeal") != "misdeal" for e in standing)
    winners = [e["winners"] for e in standing if e.get("winners") is not None and was_played]
    for seat, player in enumerate(seated):
        players[player].totals.update(games=1, games_won=bool(winners) and seat in winners[-1])
    present = set(range(len(opening["players"])))
    for event in standing:
        kind = event["type"]
        if kind != "retract":
            for seat, chips in enumerate(event.get("delta", ())):
                players[seated[seat]].totals["net"] += chips
        if kind == "join":
            present.add(event["seat"])
        elif kind == "leave":
            present.remove(event["seat"])
        elif kind == "deal":
            deal, said = event, {}
        elif kind == "report":
            deal, said = event, _reported_declarations(event, present)
        elif kind == "declare":
            said[event["seat"]] = event["choice"]
        elif kind == "settle" and event["how"] != "misdeal":
            for seat in present:
                hand = {
                    "game": game,
                    "hand": event["hand"],
                    "seat": seat,
                    "preset": opening["rules"]["preset"],
                    "stake": opening["rules"]["stake"],
                    "table_size": len(present),
                    "declared": "forced" if deal["forced"] else said.get(seat, "none"),
                    "how": event["how"],
                    "tricks": event["tricks"][seat],
                    "looed": seat in event["looed"],
                    "won": event["won"][seat],
                    "loo": event["loo"] * (seat in event["looed"]),
                    "net": deal["delta"][seat] + event["delta"][seat],
                }
                players[seated[seat]].hands.append(hand)
                players[seated[seat]].totals.update(totals_of([hand]) | {"net": 0})


def _reported_declarations(report, present):
    said = {seat: "pass" if report["tricks"][seat] is None else "stand" for seat in present}
    if [seat for seat in said if said[seat] == "stand"] == [report["dealer"]]:
        del said[report["dealer"]]
    return said | {report["miss"]: "miss", report["defender"]: "defend"}


def totals_of(hands):
    said = Counter(hand["declared"] for hand in hands)
    return {
        "hands": len(hands),
        "stood": said["stand"] + said["miss"],
        "passed": said["pass"],
        "defended": said["defend"],
        "forced": said["forced"],
        "took_miss": said["miss"],
        "tricks": sum(hand["tricks"] for hand in hands),
        "looed": sum(hand["looed"] for hand in hands),
        "unopposed": sum(h["how"] == "unopposed" and h["declared"] != "pass" for h in hands),
        "net": sum(hand["net"] for hand in hands),
    }


def longest_run(hands, extends):
    """As `/stats` gives it."""
    best, run = [], []
    for hand in hands:
        if hand["declared"] != "pass":
            run = [*run, {"game": hand["game"], "hand": hand["hand"]}] if extends(hand) else []
            best = max(best, run, key=len)
    return {"length": len(best), "first": best[0], "last": best[-1]} if best else None


def biggest(hands, figure):
    hand = max(hands, key=lambda hand: hand[figure], default={figure: 0})
    if not hand[figure]:
        return None
    return {"game": hand["game"], "hand": hand["hand"], "chips": hand[figure]}
