name: The cultists' cellar
rules: dnd2024
notes: >
  The party steals down on a midnight rite. Under the 2024 rules hiding needs a 15, the hidden roll initiative with
  advantage, and the surprised with disadvantage.
hints:
  exploring: Press S to make the party sneak; each needs a 15. Then press Space to start the fight.
  combat: Nobody loses a turn under these rules. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, stealth: 8, perception: 3, hp: 21, ac: 15, features: [cunning-action, alert],
     actions: [{name: Shortsword, attack: 6, damage: 1d6+4, damage_type: piercing}]}
  - {name: Isolde, side: party, dex: 16, stealth: 7, perception: 4, hp: 25, ac: 14,
     actions: [{name: Longbow, attack: 5, damage: 1d8+3, damage_type: piercing}]}
  - {base: Cultist, count: 3}
  - {name: Priest, base: Cultist Fanatic}
