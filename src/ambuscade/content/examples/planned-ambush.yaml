name: An owl calls twice
notes: >
  The party waits for a patrol, with Borin and his clanking armour well up the road. Wren's signal brings him in, and
  they strike in the order that they planned.
plan: [Isolde, Wren, Borin]
hints:
  exploring: Press S to make the party sneak. Have Wren signal Borin, who is away, and spring the ambush if it holds.
  combat: After an ambush, the ambushers keep the top of the order for the whole fight. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, stealth: 8, performance: 4, hp: 21, ac: 15, features: [cunning-action],
     actions: [{name: Shortsword, attack: 6, damage: 1d6+4, damage_type: piercing}]}
  - {name: Isolde, side: party, dex: 16, stealth: 7, perception: 4, hp: 25, ac: 14,
     actions: [{name: Longbow, attack: 5, damage: 1d8+3, damage_type: piercing}]}
  - {name: Borin, side: party, con: 16, hp: 31, ac: 18, features: [noisy-armor], away: true,
     actions: [{name: Warhammer, attack: 5, damage: 1d8+3, damage_type: bludgeoning}]}
  - {base: Hobgoblin, count: 3}
  - {base: Wolf}
