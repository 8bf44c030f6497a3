name: Goblins at the ford
notes: >
  Four goblins lie in the reeds as the party's wagon slows for the ford. They take the top of the order, and whoever
  is surprised loses reactions but no turn.
hints:
  exploring: Let the goblins sneak, and see who notices whom. Then spring their ambush.
  combat: The goblins act first. Press Space to pass the turn; the surprise ends when the last goblin has acted.
creatures:
  - {name: Wren, side: party, dex: 18, stealth: 6, perception: 1, hp: 10, ac: 15}
  - {name: Borin, side: party, con: 16, hp: 13, ac: 18, features: [noisy-armor]}
  - {name: Isolde, side: party, dex: 16, stealth: 5, perception: 3, hp: 12, ac: 14}
  - {name: Tam, side: party, dex: 14, perception: -1, hp: 8, ac: 12}
  - {name: Driver, base: Commoner, side: neutral}
  - {base: Goblin, count: 4}
