name: Last orders at the Drowned Rat
rules: pf1
notes: >
  Wren draws a knife in the middle of a sentence. Everyone else, her friends too, needs Sense Motive against her Bluff
  to act in the surprise round.
hints:
  exploring: Select Wren and start the fight with her Bluff.
  combat: On its turn a creature can Delay, or Ready an action. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, con: 12, stealth: 10, perception: 7, sense_motive: 5, bluff: 8, hp: 24, ac: 17,
     actions: [{name: Dagger, attack: 6, damage: 1d4+1, damage_type: piercing}]}
  - {name: Borin, side: party, dex: 12, con: 16, stealth: -4, perception: 2, sense_motive: 1, hp: 34, ac: 20,
     actions: [{name: Warhammer, attack: 7, damage: 1d8+3, damage_type: bludgeoning}]}
  - {name: Isolde, side: party, dex: 16, con: 13, stealth: 8, perception: 8, sense_motive: 2, hp: 27, ac: 16,
     actions: [{name: Longbow, attack: 6, damage: 1d8, damage_type: piercing}]}
  - {name: Fence, dex: 14, sense_motive: 7, bluff: 7, perception: 5, hp: 18, ac: 14, features: [uncanny-dodge],
     actions: [{name: Dagger, attack: 4, damage: 1d4, damage_type: piercing}]}
  - {name: Bruiser, count: 2, dex: 12, con: 14, sense_motive: 0, hp: 16, ac: 13,
     actions: [{name: Club, attack: 4, damage: 1d6+3, damage_type: bludgeoning}]}
  - {name: Innkeeper, side: neutral, sense_motive: 4, hp: 7, ac: 10}
