name: Round the bend
rules: pf1
notes: >
  The party and an orc band walk into each other. Whoever makes Perception DC 10 acts in the surprise round; had they
  been running, it would be DC 20.
hints:
  exploring: Start the fight as an unexpected meeting, walking or running. A plain start has no surprise round.
  combat: Everyone is flat-footed until its first turn starts. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, type: "Medium humanoid (human), rogue", level: 3, alignment: CG,
     str: 12, dex: 18, con: 12, wis: 12, cha: 14, stealth: 10, perception: 7, sense_motive: 5, bluff: 8,
     hp: 24, ac: 17, touch_ac: 14, flat_footed_ac: 13, ac_parts: {armor: 3, dex: 4}, saves: {fort: 2, ref: 7, will: 2},
     bab: 2, cmb: 3, cmd: 17, features: [sneak-attack, evasion],
     actions: [{name: Dagger, attack: 6, damage: 1d4+1 piercing, critical: 19-20/x2, tags: [finesse]}]}
  - {name: Borin, side: party, type: "Medium humanoid (dwarf), fighter", level: 3, alignment: LG,
     str: 16, dex: 12, con: 16, wis: 12, stealth: -4, perception: 2, sense_motive: 1, speed: 20, darkvision: 60,
     hp: 34, ac: 20, touch_ac: 11, flat_footed_ac: 19, ac_parts: {armor: 7, dex: 1, shield: 2},
     saves: {fort: 6, ref: 2, will: 2}, bab: 3, cmb: 6, cmd: 17, features: [power-attack, bravery],
     actions: [{name: Warhammer, attack: 7, damage: 1d8+3 bludgeoning, critical: x3}]}
  - {name: Isolde, side: party, type: "Medium humanoid (elf), ranger", level: 3, alignment: NG,
     str: 12, dex: 16, con: 13, wis: 12, stealth: 8, perception: 8, sense_motive: 2,
     hp: 27, ac: 16, touch_ac: 13, flat_footed_ac: 13, ac_parts: {armor: 3, dex: 3}, saves: {fort: 4, ref: 6, will: 2},
     bab: 3, cmb: 4, cmd: 17, features: [low-light-vision, point-blank-shot, precise-shot],
     actions: [{name: Longbow, attack: 6, damage: 1d8 piercing, critical: x3, reach: range 100/1000 ft}]}
  - {base: Orc, count: 3}
