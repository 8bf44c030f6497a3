"""The GM's hand on the groups: forming, renaming and merging them, and saying how they respond."""

from ambuscade.model.creature import PARTY, Creature
from ambuscade.model.encounter import Encounter
from ambuscade.model.errors import Refusal, did_you_mean
from ambuscade.model.group import Response
from ambuscade.model.records import replace
from ambuscade.model.words import listed
from ambuscade.rules.dungeon.events import GroupChanged, Grouped
from ambuscade.rules.dungeon.groups import change_group, groups_outside
from ambuscade.rules.moves import Move
from ambuscade.rules.step import Step


def require_group(encounter: Encounter, name: str) -> None:
    names = dict.fromkeys(one.group for one in encounter.creatures.values() if one.group)
    if name not in names:
        advice = did_you_mean(name, names) or (f"try {listed(names, 'or')}." if names else "make one with `group`.")
        raise Refusal(f"There is no group called `{name}`; {advice}")


class FormGroup(Move):
    """Moving a whole group into a new one renames it, and into another merges the two."""

    members: tuple[Creature, ...]
    name: str

    def check(self, encounter: Encounter) -> None:
        if any(member.side == PARTY for member in self.members):
            raise Refusal("The party is in every fight, so its members have no group.")
        if self.name in (PARTY, *encounter.sides):
            raise Refusal(f"`{self.name}` is the name of a side. Give the group another.")

    def carry_out(self, step: Step) -> None:
        before = step.encounter
        is_new = not any(one.group == self.name for one in before.creatures.values())
        for member in self.members:
            step.change(member, group=self.name)
        left = {one.group for one in step.encounter.creatures.values()}
        emptied = [before.group(name) for name in dict.fromkeys(one.group for one in self.members) if name not in left]
        parts = [before.group(self.name)] * (not (is_new and emptied)) + emptied
        merged = replace(parts[0], notes=" ".join(dict.fromkeys(part.notes for part in parts if part.notes)))
        step.set(groups={name: group for name, group in before.groups.items() if name in left} | {self.name: merged})
        step.emit(Grouped(self.members, self.name))


class SetResponse(Move):
    """A group outside the fight that is told to ignore it never became alert."""

    name: str
    response: Response

    def check(self, encounter: Encounter) -> None:
        require_group(encounter, self.name)

    def carry_out(self, step: Step) -> None:
        group = replace(step.encounter.group(self.name), response=self.response)
        change_group(step, self.name, group)
        for member in groups_outside(step.encounter).get(self.name, ()):
            if self.response == "ignore" and member.watch.awareness == "alert":
                step.change_watch(member, awareness="unaware", sound=None)
        step.emit(GroupChanged(self.name, group, "response"))


class SetNotes(Move):
    name: str
    notes: str

    def check(self, encounter: Encounter) -> None:
        require_group(encounter, self.name)

    def carry_out(self, step: Step) -> None:
        group = replace(step.encounter.group(self.name), notes=self.notes)
        change_group(step, self.name, group)
        step.emit(GroupChanged(self.name, group, "notes"))


class SetDrawnIn(Move):
    """Whether a group is in the fight that is on, or else the next. None leaves it to the rules."""

    name: str
    drawn_in: bool | None

    def check(self, encounter: Encounter) -> None:
        require_group(encounter, self.name)
        if encounter.in_combat and self.name not in groups_outside(encounter):
            raise Refusal(f"The group `{self.name}` is already in the fight. To take its members out, use `leave`.")

    def carry_out(self, step: Step) -> None:
        group = replace(step.encounter.group(self.name), drawn_in=self.drawn_in)
        change_group(step, self.name, group)
        if not (self.drawn_in and step.encounter.in_combat):
            step.emit(GroupChanged(self.name, group, "drawn_in"))
