name: The bandits' campfire
notes: >
  The party creeps up on a camp at dusk. Under the 2014 rules, a bandit that notices nobody loses its first turn.
light: dim
hints:
  exploring: Press S to make the party sneak, and read who notices whom. Then press Space to start the fight.
  combat: A surprised creature's turn still comes up, but it can do nothing. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, stealth: 8, perception: 3, hp: 21, ac: 15, features: [cunning-action],
     actions: [{name: Shortsword, attack: 6, damage: 1d6+4, damage_type: piercing}]}
  - {name: Borin, side: party, con: 16, hp: 31, ac: 18, features: [noisy-armor],
     actions: [{name: Warhammer, attack: 5, damage: 1d8+3, damage_type: bludgeoning}]}
  - {name: Isolde, side: party, dex: 16, stealth: 5, perception: 4, hp: 25, ac: 14,
     actions: [{name: Longbow, attack: 5, damage: 1d8+3, damage_type: piercing}]}
  - {base: Bandit, count: 3}
  - {name: Lookout, base: Scout}
  - {name: Chief, base: Bandit Captain, asleep: natural}
