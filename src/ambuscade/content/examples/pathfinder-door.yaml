name: Kicking in the door
rules: pf1
notes: >
  Borin begins the fight, so his initiative die counts as 20 and his friends are ready. The smugglers need Perception
  DC 10, but their captain has been expecting this.
hints:
  exploring: Select Borin and start the fight, so that he is the one who begins it.
  combat: In a surprise round the aware get one standard or move action. Press Space to pass the turn.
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
  - {name: Smuggler, count: 2, type: Medium humanoid (human), challenge: 1/2, alignment: CN, str: 13, dex: 13, con: 12,
     hp: 11, hit_dice: 2d8+2, ac: 14, touch_ac: 11, flat_footed_ac: 13, ac_parts: {armor: 3, dex: 1},
     saves: {fort: 4, ref: 1, will: 0}, bab: 2, cmb: 3, cmd: 14,
     actions: [{name: Cutlass, attack: 3, damage: 1d6+1 slashing, critical: 18-20/x2}]}
  - {name: Captain, type: Medium humanoid (human), challenge: 2, alignment: NE, str: 14, dex: 15, con: 13, perception: 5,
     hp: 30, hit_dice: 3d10+9, ac: 17, touch_ac: 13, flat_footed_ac: 14, ac_parts: {armor: 4, dex: 2, dodge: 1},
     saves: {fort: 4, ref: 3, will: 1}, bab: 3, cmb: 5, cmd: 18, features: [combat-reflexes], expecting: true,
     actions: [{name: Rapier, attack: 6, damage: 1d6+2 piercing, critical: 18-20/x2}]}
