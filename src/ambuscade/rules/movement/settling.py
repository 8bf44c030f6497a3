"""What follows on the map from any command."""

from ambuscade.rules.areas.upkeep import settle_zones
from ambuscade.rules.movement.falling import let_fliers_fall
from ambuscade.rules.movement.opportunity import drop_stale_offers
from ambuscade.rules.secrets.finding import notice_secret_doors_used
from ambuscade.rules.secrets.notes import show_notes
from ambuscade.rules.step import Step


def settle_the_map(step: Step) -> None:
    drop_stale_offers(step)
    if step.encounter.map:
        let_fliers_fall(step)
        settle_zones(step)
        notice_secret_doors_used(step)
        show_notes(step)
