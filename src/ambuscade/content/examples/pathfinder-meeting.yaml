name: Round the bend
rules: pf1
notes: >
  The party and an orc band walk into each other. Whoever makes Perception DC 10 acts in the surprise round; had they
  been running, it would be DC 20.
hints:
  exploring: Start the fight as an unexpected meeting, walking or running. A plain start has no surprise round.
  combat: Everyone is flat-footed until its first turn starts. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, con: 12, stealth: 10, perception: 7, sense_motive: 5, bluff: 8, hp: 24, ac: 17,
     actions: [{name: Dagger, attack: 6, damage: 1d4+1, damage_type: piercing}]}
  - {name: Borin, side: party, dex: 12, con: 16, stealth: -4, perception: 2, sense_motive: 1, hp: 34, ac: 20,
     actions: [{name: Warhammer, attack: 7, damage: 1d8+3, damage_type: bludgeoning}]}
  - {name: Isolde, side: party, dex: 16, con: 13, stealth: 8, perception: 8, sense_motive: 2, hp: 27, ac: 16,
     actions: [{name: Longbow, attack: 6, damage: 1d8, damage_type: piercing}]}
  - {name: Orc, count: 3, dex: 11, con: 12, perception: -1, hp: 6, ac: 13, darkvision: 60,
     actions: [{name: Falchion, attack: 5, damage: 2d4+4, damage_type: slashing}]}
