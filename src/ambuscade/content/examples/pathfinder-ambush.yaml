name: Something in the rafters
rules: pf1
notes: >
  A bugbear drops on the party in a barn. Only it rolls Stealth, and whoever matches that with Perception acts in the
  surprise round.
hints:
  exploring: Select the Bugbear and spring its ambush.
  combat: Anyone surprised misses the surprise round, and all are flat-footed until they act. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, con: 12, stealth: 10, perception: 7, sense_motive: 5, bluff: 8, hp: 24, ac: 17,
     actions: [{name: Dagger, attack: 6, damage: 1d4+1, damage_type: piercing}]}
  - {name: Borin, side: party, dex: 12, con: 16, stealth: -4, perception: 2, sense_motive: 1, hp: 34, ac: 20,
     actions: [{name: Warhammer, attack: 7, damage: 1d8+3, damage_type: bludgeoning}]}
  - {name: Isolde, side: party, dex: 16, con: 13, stealth: 8, perception: 8, sense_motive: 2, hp: 27, ac: 16,
     actions: [{name: Longbow, attack: 6, damage: 1d8, damage_type: piercing}]}
  - {name: Bugbear, dex: 13, con: 13, stealth: 10, perception: 4, hp: 16, ac: 17, darkvision: 60,
     actions: [{name: Morningstar, attack: 5, damage: 1d8+3, damage_type: bludgeoning}]}
  - {name: Goblin, count: 2, dex: 15, con: 12, initiative: 6, stealth: 10, perception: -1, hp: 6, ac: 16,
     actions: [{name: Short Sword, attack: 2, damage: 1d4, damage_type: piercing}]}
