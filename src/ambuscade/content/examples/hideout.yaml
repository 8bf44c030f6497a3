name: The Tollhouse at Crow Ford
notes: >
  Goblins hold an old tollhouse, and the ferryman in its jail. Nine rooms, fifteen foes, a patrol, a trap and a
  secret way in. Take it quietly, a room at a time, or bring it all down on your heads.
light: dark
quiet: true
goal: Z19
options: {tactics: true}
plan: [Wren, Isolde, Borin, Maud]
hints:
  exploring: Free the ferryman, at the flag. Press S to sneak, and again after every fight. Or rest, if you are hurt.
  sneaking: Drag the party's banner to march. Try the gate, or feel along the north wall. L shows who would hear a fight.
  contact: A group is in sight. Press M to ambush it, or Space to start a fight. The others stay out of it.
  combat: Fell them before the round ends, and nobody hears. Click a foe, pick an attack, and press Enter. Space runs the monsters.
  heard: They heard that, and are coming. Finish this quickly, or hold a doorway. Ctrl+Z goes back.
  sneaker-turn: Drag this one clear of the red, Hide, and press Space.
  watcher-turn: The goblins run themselves. Press Space.
  goal: The ferryman is free! Grukk and the strongroom are next door, if you dare.
groups:
  gatehouse: {response: come, notes: "Two lookouts at dice, with their backs to the gate."}
  kennel: {response: come}
  patrol: {response: come, notes: "They walk the passage, and know where the pit is."}
  bunkroom: {response: come}
  kitchen: {response: come}
  jail: {response: hold, notes: "The jailer never leaves his prisoner."}
  hall: {response: come, notes: "Grukk wakes the whole house if he gets the chance."}
map:
  size: [35, 22]
  walls:
    # The outer wall, clockwise from the gate
    - [[7, 11], [7, 8], [13, 8], [13, 3], [33, 3], [33, 20], [7, 20], [7, 12]]
    # The gatehouse and the kennel
    - [[13, 8], [13, 11]]
    - [[13, 12], [13, 17]]
    - [[13, 18], [13, 20]]
    - [[7, 14], [9, 14]]
    - [[10, 14], [13, 14]]
    # The passage
    - [[13, 10], [16, 10]]
    - [[17, 10], [22, 10]]
    - [[23, 10], [27, 10]]
    - [[13, 13], [18, 13]]
    - [[19, 13], [25, 13]]
    - [[26, 13], [27, 13]]
    # The bunkroom and the store; the kitchen and the jail
    - [[21, 3], [21, 10]]
    - [[21, 13], [21, 20]]
    # The hall and the strongroom
    - [[27, 3], [27, 4]]
    - [[27, 5], [27, 11]]
    - [[27, 12], [27, 20]]
    - [[27, 15], [30, 15]]
    - [[31, 15], [33, 15]]
  doors:
    - [[7, 11], [7, 12]]
    - [[13, 11], [13, 12]]
    - [[9, 14], [10, 14]]
    - [[13, 17], [13, 18]]
    - [[16, 10], [17, 10]]
    - [[22, 10], [23, 10]]
    - [[18, 13], [19, 13]]
    - [[25, 13], [26, 13]]
    - [[27, 4], [27, 5]]
    - [[27, 11], [27, 12]]
  locked:
    - [[30, 15], [31, 15]]
  secret_doors:
    - {line: [[23, 3], [24, 3]], dc: 10}
  objects:
    # Hedges, and a stack of sacks in the store
    - [[3, 3], [3, 8]]
    - [[3, 15], [3, 19]]
    - [[24, 6], [24, 8]]
  cover: [B2, F5, K4, R2, AB1, E20, H9, M14, N4, U10, V4, AA10, V8, N14, U20, AG4, AB15, AG20, AF20]
  difficult: [E13:G15, H18:J20]
  traps:
    - at: U11:U12
      dc: 14
      action: {name: Covered pit, save: dex, dc: 13, damage: 2d6 bludgeoning, on_save: none, effect: prone}
  notes:
    - {at: I10, text: "The gatehouse. Two goblins quarrel over dice by a candle. A fight that outlasts one round wakes the kennel."}
    - {at: L16, text: "The kennel. Two wolves sleep in deep straw. An ambush on sleepers is over quickly."}
    - {at: O11, text: "The passage. Halfway along, sacking hides a pit, which a search may find. The patrol keeps to the south wall."}
    - {at: T5, text: "The bunkroom. Four goblins snore. Shut the door, and they need never wake."}
    - {at: Z9, text: "The store. Nobody comes here, so it is the place for a short rest. A loose panel leads outside."}
    - {at: P15, text: "The kitchen. Two kobolds scour pots, and would rather be anywhere else."}
    - {at: W15, text: "The jail. The jailer has the key to the strongroom, and stays here whatever he hears."}
    - {at: AF5, text: "The hall. Grukk counts the week's tolls, while his worg sleeps by the door."}
    - {at: AD18, text: "The strongroom: 340 silver pieces, a case of candles, and the ferryman's deeds."}
  lights:
    - {at: L10, bright: 5, dim: 15}
    - {at: Q20, bright: 10, dim: 20}
    - {at: X17, bright: 5, dim: 15}
    - {at: AE8, bright: 10, dim: 25}
    - {at: F11, bright: 0, dim: 15}
creatures:
  - name: Wren
    side: party
    level: 3
    hit_dice: 3d8
    dex: 18
    stealth: 8
    perception: 5
    hp: 21
    ac: 15
    darkvision: 60
    features: [cunning-action, sneak-attack]
    actions:
      - {name: Shortbow, attack: 6, reach: range 80/320 ft, damage: 1d6+4 piercing}
      - {name: Shortsword, attack: 6, damage: 1d6+4 piercing, tags: [finesse]}
    at: C11
  - name: Isolde
    side: party
    level: 3
    hit_dice: 3d10
    dex: 16
    stealth: 7
    perception: 4
    hp: 25
    ac: 14
    darkvision: 60
    actions: [{name: Longbow, attack: 7, reach: range 150/600 ft, damage: 1d8+3 piercing}]
    at: C12
  - name: Borin
    side: party
    level: 3
    hit_dice: 3d10
    str: 16
    dex: 14
    con: 16
    stealth: 4
    perception: 1
    hp: 31
    ac: 16
    darkvision: 60
    actions: [{name: Warhammer, attack: 5, damage: 1d8+5 bludgeoning}]
    at: B11
  - name: Maud
    side: party
    level: 3
    hit_dice: 3d6
    dex: 14
    int: 16
    stealth: 4
    perception: 1
    hp: 17
    ac: 12
    darkvision: 60
    spells: [Fire Bolt, Sleep, Fog Cloud, Thunderwave, Silence]
    slots: {1: 4, 2: 2}
    spell_dc: 13
    spell_attack: 5
    at: B12
  - {name: Lookout, base: Goblin, count: 2, group: gatehouse, post: true, facing: east, at: [K10, K11]}
  - {base: Wolf, count: 2, group: kennel, asleep: natural, at: [I18, J19]}
  - {name: Prowler, base: Goblin, count: 2, group: patrol, facing: east, at: [Q13, P13], patrol: [O13, Z13]}
  - {base: Goblin, count: 4, group: bunkroom, asleep: natural, at: [O5, Q5, S5, T8]}
  - {name: Scullion, base: Kobold, count: 2, group: kitchen, post: true, facing: south, at: [P19, R19]}
  - {name: Jailer, base: Hobgoblin, group: jail, post: true, facing: south, at: X16}
  - {name: Ferryman, base: Commoner, side: neutral, group: jail, post: true, at: AA20}
  - {name: Grukk, base: Bugbear, group: hall, post: true, facing: north, at: AE7}
  - {base: Worg, group: hall, asleep: natural, at: AC13}
