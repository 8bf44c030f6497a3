name: Goblins at the ford
notes: >
  Four goblins lie in the reeds as the party's wagon slows for the ford. If they stay hidden they take the top of the
  order, and whoever is surprised loses reactions but no turn.
options: {stealth_check: group}
plan: [Goblin]
hints:
  exploring: Let the goblins sneak, and see who notices whom. Spring their ambush if you can, or else start the fight.
  combat: Select a creature to attack with it or to damage it, and press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, stealth: 6, perception: 1, hp: 10, ac: 15,
     actions: [{name: Shortsword, attack: 6, damage: 1d6+4, damage_type: piercing}]}
  - {name: Borin, side: party, con: 16, hp: 13, ac: 18, features: [noisy-armor],
     actions: [{name: Warhammer, attack: 5, damage: 1d8+3, damage_type: bludgeoning}]}
  - {name: Isolde, side: party, dex: 16, stealth: 5, perception: 3, hp: 12, ac: 14,
     actions: [{name: Longbow, attack: 5, damage: 1d8+3, damage_type: piercing}]}
  - {name: Tam, side: party, dex: 14, perception: -1, hp: 8, ac: 12,
     actions: [{name: Fire Bolt, attack: 5, damage: 1d10, damage_type: fire}]}
  - {name: Driver, base: Commoner, side: neutral}
  - {base: Goblin, count: 4}
