name: Kicking in the door
rules: pf1
notes: >
  Borin begins the fight, so his initiative die counts as 20 and his friends are ready. The smugglers need Perception
  DC 10, but their captain has been expecting this.
hints:
  exploring: Select Borin and start the fight, so that he is the one who begins it.
  combat: In a surprise round the aware get one standard or move action. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, con: 12, stealth: 10, perception: 7, sense_motive: 5, bluff: 8, hp: 24, ac: 17,
     actions: [{name: Dagger, attack: 6, damage: 1d4+1, damage_type: piercing}]}
  - {name: Borin, side: party, dex: 12, con: 16, stealth: -4, perception: 2, sense_motive: 1, hp: 34, ac: 20,
     actions: [{name: Warhammer, attack: 7, damage: 1d8+3, damage_type: bludgeoning}]}
  - {name: Isolde, side: party, dex: 16, con: 13, stealth: 8, perception: 8, sense_motive: 2, hp: 27, ac: 16,
     actions: [{name: Longbow, attack: 6, damage: 1d8, damage_type: piercing}]}
  - {name: Smuggler, count: 2, dex: 13, con: 12, hp: 11, ac: 14,
     actions: [{name: Cutlass, attack: 3, damage: 1d6+1, damage_type: slashing}]}
  - {name: Captain, dex: 15, con: 13, perception: 5, hp: 30, ac: 17, features: [combat-reflexes], expecting: true,
     actions: [{name: Rapier, attack: 6, damage: 1d6+2, damage_type: piercing}]}
