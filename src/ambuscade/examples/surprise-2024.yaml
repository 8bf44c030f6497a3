name: The cultists' cellar
rules: dnd2024
notes: >
  The party steals down on a midnight rite. Under the 2024 rules hiding needs a 15, the hidden roll initiative with
  advantage, and the surprised with disadvantage.
hints:
  exploring: Press S to make the party sneak; each needs a 15. Then press Space to start the fight.
  combat: Nobody loses a turn under these rules. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, stealth: 8, perception: 3, hp: 21, ac: 15, features: [cunning-action, alert]}
  - {name: Isolde, side: party, dex: 16, stealth: 7, perception: 4, hp: 25, ac: 14}
  - {base: Cultist, count: 3}
  - {name: Priest, base: Cultist Fanatic}
