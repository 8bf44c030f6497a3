"""Whose tactic the GM is shown, once the table has asked for monsters' turns to be proposed."""

from ambuscade.model.cache import cached
from ambuscade.model.encounter import Encounter
from ambuscade.rules.combat.using.costs import LEGENDARY, legendary_left
from ambuscade.tactics.combat.planning import plays_itself, tactics_for, tactics_now
from ambuscade.tactics.combat.tactic import Tactic


@cached(4)
def proposed_tactics(encounter: Encounter) -> tuple[Tactic, ...]:
    """One creature's, best first: an opportunity attack, or the turn itself, or a legendary action as it ends."""
    turn = encounter.turn
    if not (encounter.options.tactics and encounter.in_combat and turn) or encounter.pending or encounter.result.rows:
        return ()
    if len({one.side for one in encounter.combatants if not one.is_fallen}) < 2:
        # The winners would go on searching, since they cannot know that nobody is left.
        return ()
    provoked = (encounter.creatures[one.creature] for one in encounter.prompts if one.kind == "opportunity")
    for creature in provoked:
        if plays_itself(encounter, creature) and (found := tactics_for(encounter, creature)):
            return found
    if found := tuple(tactic for tactic in tactics_now(encounter) if tactic.moves):
        return found
    for creature in encounter.living:
        is_ready = creature.sheet.legendary_actions and (creature.id, LEGENDARY) not in turn.used
        is_ready = is_ready and legendary_left(encounter, creature) and plays_itself(encounter, creature)
        if is_ready and (found := tactics_for(encounter, creature)):
            return found
    return ()
