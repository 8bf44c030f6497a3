"""What a watcher would do on its turn."""

from typing import Literal, NamedTuple, get_args

from ambuscade.model.square import Facing, Square

ProposalKind = Literal["sleep", "idle", "stand", "patrol", "wander", "investigate", "search", "call", "alarm", "attack"]
PROPOSAL_KINDS: tuple[ProposalKind, ...] = get_args(ProposalKind)


class Proposal(NamedTuple):
    kind: ProposalKind
    path: tuple[Square, ...] = ()
    looks: bool = False
    """It rolls Perception when it gets there."""
    rings: bool = False
    waypoints: tuple[int, ...] = ()
    """On a patrol, the waypoint that it is heading for after each step."""
    direction: Facing | None = None
    """The way that it wanders, on a map."""

    @property
    def to(self) -> Square | None:
        return self.path[-1] if self.path else None
