name: A night raid on Harrowgate Manor
notes: >
  Three thieves, two patrols, a dog and a bell. Get one thief to the strongbox in the sleeping lord's chamber
  before anyone rings the alarm.
options: {still: keep, steps_per_round: one, calm_after: 3}
light: dark
quiet: true
alarm: U12
goal: Z4
plan: [Wren, Isolde, Borin]
hints:
  exploring: Get one thief to the flag, at the top right, before the bell rings. Press Space to begin.
  sneaker-turn: Drag this thief clear of the red, or press Q for a route and R to walk it. Hide, then Space.
  watcher-turn: The guards run themselves. A dashed path shows where one will walk. Press Space.
  suspicion: This one heard something. Slip away or keep still, and it calms down in three rounds.
  alarm: Found out! The raid is lost when the bell rings. F starts the fight, and Ctrl+Z goes back.
  goal: You have won the strongbox! Now get out again, or press Ctrl+Z and try another way in.
  combat: It has come to blows. Pick a target and an attack on the right. Space passes the turn.
map:
  size: [30, 20]
  walls:
    # The garden wall, with a breach in the west and a gate in the south
    - [[16, 19], [3, 19], [3, 13]]
    - [[3, 11], [3, 1], [29, 1], [29, 19], [20, 19]]
    # The outside of the house, clockwise from the kitchen door
    - [[10, 6], [10, 4], [12, 4]]
    - [[13, 4], [17, 4]]
    - [[18, 4], [19, 4]]
    - [[20, 4], [21, 4], [21, 3], [23, 3]]
    - [[24, 3], [26, 3], [26, 5]]
    - [[26, 6], [26, 11]]
    - [[26, 13], [26, 14], [22, 14], [22, 15], [21, 15]]
    - [[20, 15], [19, 15]]
    - [[17, 15], [16, 15]]
    - [[15, 15], [14, 15], [14, 14], [10, 14], [10, 13]]
    - [[10, 12], [10, 7]]
    # The kitchen, the dining room and the lord's chamber
    - [[15, 4], [15, 5]]
    - [[15, 6], [15, 8]]
    - [[21, 4], [21, 7]]
    # The long gallery
    - [[10, 8], [12, 8]]
    - [[13, 8], [17, 8]]
    - [[18, 8], [24, 8]]
    - [[25, 8], [26, 8]]
    - [[10, 10], [12, 10]]
    - [[13, 10], [17, 10]]
    - [[19, 10], [24, 10]]
    - [[25, 10], [26, 10]]
    # The storeroom, the hall and the study
    - [[14, 10], [14, 12]]
    - [[14, 13], [14, 14]]
    - [[22, 10], [22, 12]]
    - [[22, 13], [22, 14]]
  doors:
    - [[10, 6], [10, 7]]
    - [[10, 12], [10, 13]]
    - [[17, 4], [18, 4]]
    - [[17, 15], [19, 15]]
    - [[15, 5], [15, 6]]
    - [[21, 7], [21, 8]]
    - [[12, 8], [13, 8]]
    - [[17, 8], [18, 8]]
    - [[24, 8], [25, 8]]
    - [[12, 10], [13, 10]]
    - [[17, 10], [19, 10]]
    - [[24, 10], [25, 10]]
    - [[14, 12], [14, 13]]
    - [[22, 12], [22, 13]]
  windows:
    - [[12, 4], [13, 4]]
    - [[19, 4], [20, 4]]
    - [[23, 3], [24, 3]]
    - [[26, 5], [26, 6]]
    - [[26, 11], [26, 13]]
    - [[15, 15], [16, 15]]
    - [[20, 15], [21, 15]]
  objects:
    # Hedges
    - [[7, 4], [7, 6]]
    - [[7, 7], [7, 10]]
    - [[7, 13], [7, 15]]
    - [[9, 18], [15, 18]]
    - [[21, 18], [27, 18]]
    # A screen by the lord's bed, and bookcases
    - [[24, 5], [24, 7]]
    - [[23, 13], [25, 13]]
  cover: [A10, B16, E10, F13, G7, F4, J5, J11, M16, X16, AC10, AC4, U3, K5, O8, K11, K14, M14, N11, P8, U5, K9, Z10, Z14]
  hazards: [E16, F16, E17, F17, G17, F18, G18]
  lights:
    - {at: [18, 15.5], bright: 10, dim: 20}
    - {at: [18, 12.5], bright: 15, dim: 25}
    - {at: [15, 9], bright: 10, dim: 15}
    - {at: [22, 9], bright: 10, dim: 15}
    - {at: L5, bright: 5, dim: 15}
    - {at: T5, bright: 10, dim: 15}
    - {at: R3, bright: 5, dim: 15}
    - {at: W4, bright: 0, dim: 10}
creatures:
  - name: Wren
    side: party
    dex: 18
    stealth: 8
    deception: 5
    perception: 3
    hp: 21
    ac: 15
    darkvision: 60
    features: [cunning-action]
    actions: [{name: Shortsword, attack: 6, damage: 3d6+4, damage_type: piercing}]
    at: C12
  - name: Isolde
    side: party
    dex: 16
    stealth: 7
    deception: 3
    perception: 4
    hp: 25
    ac: 14
    darkvision: 60
    actions: [{name: Longbow, attack: 7, damage: 1d8+3, damage_type: piercing}]
    at: C13
  - name: Borin
    side: party
    dex: 14
    con: 16
    stealth: 4
    perception: 1
    hp: 31
    ac: 13
    darkvision: 60
    actions: [{name: Warhammer, attack: 5, damage: 1d8+3, damage_type: bludgeoning}]
    at: B12
  - {name: Lantern Guard, base: Guard, lantern: 10, at: N17, facing: east, patrol: [AB17, AB3, I3, I17]}
  - {name: Gallery Guard, base: Guard, at: L9, facing: east, patrol: [L9, Y9, Y10, L10]}
  - {name: Porter, base: Guard, post: true, at: T16, facing: south}
  - {name: Dog, base: Mastiff, post: true, at: S5, facing: south}
  - {name: Lord Harrowgate, base: Noble, asleep: natural, at: W5}
