"""An analysis as JSON, which is both how it is answered and how it is kept."""

from collections.abc import Sequence
from typing import Annotated, Any, TypedDict, cast

from lanterloo.domain.analysis import Decision, GameAnalysis, HandAnalysis, SeatAnalysis, Worth
from lanterloo.domain.analysis.advice import Model
from lanterloo.domain.analysis.outlook import NamedOption
from lanterloo.domain.analysis.position import Action
from lanterloo.domain.referee.findings import Place

from .answers import PlaceJson, place


class DecisionJson(TypedDict):
    """A choice that was made, judged on what its seat could see at the time."""

    hand: int
    event: PlaceJson
    seat: int
    action: Action
    model: Model
    options: Annotated[Sequence[Worth], "The best comes first."]
    chosen: NamedOption
    loss: Annotated[float, "The best value less the chosen one's, or 0 if within the error."]


class HandAnalysisJson(TypedDict):
    hand: int
    model: Model
    luck: Annotated[
        Sequence[float] | None, "In chips, by seat. Null unless the viewer sees every card dealt."
    ]
    decisions: Annotated[list[DecisionJson], "Each real choice made with cards that are seen."]


class GameAnalysisJson(TypedDict):
    model: Model
    hands: Annotated[int, "The settled hands that it covers."]
    seats: Sequence[SeatAnalysis]
    worst: Annotated[list[DecisionJson], "The ten decisions that lost most, the worst first."]


class AnalysisProgress(TypedDict):
    """The analysis is being worked out. Ask again after `Retry-After` seconds."""

    done: Annotated[int, "How many hands have been analysed."]
    of: int


def decision_json(decision: Decision) -> DecisionJson:
    fields = vars(decision) | {"event": place(decision.event)}
    return cast("DecisionJson", {name: fields[name] for name in DecisionJson.__annotations__})


def hand_json(analysis: HandAnalysis) -> HandAnalysisJson:
    decisions = [*map(decision_json, analysis.decisions)]
    return cast("HandAnalysisJson", vars(analysis) | {"decisions": decisions})


def game_json(analysis: GameAnalysis) -> GameAnalysisJson:
    worst = [*map(decision_json, analysis.worst)]
    return cast("GameAnalysisJson", vars(analysis) | {"worst": worst})


def hand_from(kept: dict[str, Any]) -> HandAnalysis:
    kept["decisions"] = tuple(map(_decision_from, kept["decisions"]))
    return HandAnalysis(**kept)


def game_from(kept: dict[str, Any]) -> GameAnalysis:
    kept["seats"] = tuple(SeatAnalysis(**seat) for seat in kept["seats"])
    kept["worst"] = tuple(map(_decision_from, kept["worst"]))
    return GameAnalysis(**kept)


def _decision_from(kept: dict[str, Any]) -> Decision:
    kept["options"] = tuple(Worth(**option) for option in kept["options"])
    kept["event"] = Place(**kept["event"])
    return Decision(**kept)
