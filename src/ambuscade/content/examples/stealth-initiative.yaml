name: The customs house
notes: >
  Two thieves slip through a warehouse, turn by turn and without a map. Each failed check moves a watcher a step
  nearer to raising the alarm.
options: {still: keep, steps_per_round: one, calm_after: 3}
light: dim
quiet: true
alarm: true
hints:
  exploring: Start Stealth Initiative. Everyone rolls, and the thieves sneak turn by turn.
  sneaker-turn: Hide, Dash or Distract a watcher. Press Space to end the turn with a Stealth check.
  watcher-turn: This is what the watcher means to do. Press Space to let it, or pick something else.
  suspicion: Someone heard something. Distract it, or keep still for three rounds until it calms down.
  alarm: The watch is roused. Start the fight, or end the scene as the thieves flee.
  combat: Watchers that were no more than cautious are surprised. Press Space to pass the turn.
creatures:
  - {name: Wren, side: party, dex: 18, stealth: 8, deception: 5, hp: 21, ac: 15, features: [cunning-action],
     actions: [{name: Shortsword, attack: 6, damage: 1d6+4, damage_type: piercing}]}
  - {name: Isolde, side: party, dex: 16, stealth: 5, deception: 1, perception: 4, hp: 25, ac: 14,
     actions: [{name: Longbow, attack: 5, damage: 1d8+3, damage_type: piercing}]}
  - {name: Watchman, base: Guard}
  - {name: Dog, base: Mastiff, post: true}
  - {name: Clerk, base: Commoner, asleep: natural}
