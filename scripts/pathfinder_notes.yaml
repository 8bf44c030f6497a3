# What build_pathfinder_bestiary.py cannot read from its source. This file is Open Game Content.

# By family: the creatures whose names do not include it.
stand alone:
  Angel: [Astral Deva, Planetar, Solar]
  Ape: [Gorilla]
  Azata: [Bralani, Ghaele, Lillend]
  Cat: [Cheetah, Leopard]
  Demon: [Babau, Balor, Dretch, Glabrezu, Hezrou, Marilith, Nabasu, Nalfeshnee, Quasit, Succubus, Vrock]
  Devil: [Erinyes, Imp, Lemure]
  Dinosaur: [Ankylosaurus, Brachiosaurus, Deinonychus, Elasmosaurus, Pteranodon, Stegosaurus, Triceratops, Tyrannosaurus]
  Dolphin: [Orca]
  Elephant: [Mastodon]
  Genie: [Djinni, Efreeti, Janni, Marid, Shaitan]
  Herd Animal: [Aurochs, Bison]
  Horse: [Pony]
  Nightmare: [Cauchemar]
  Oni: [Ogre Mage]
  Worg: [Winter Wolf]

# The book gives these once, for the human form.
challenge:
  Wererat (Hybrid Form): 2
  Werewolf (Hybrid Form): 2

# Words that are changed before the stat block is read: slips, and figures that the book gives on another page.
misprints:
  Ancient Brass Dragon: {g. teleport: greater teleport, d. magic: detect magic, d. poison: detect poison, r. magic: read magic}
  Greater Barghest: {mass enlarge: mass enlarge person}
  Shaitan: {trans.: transmute}
  Ancient Bronze Dragon: {electricity aura: "electricity (10 ft., 1d6 electricity)", vortex: "vortex (1/day, 2d10+10, DC 28)"}
  Ancient Gold Dragon: {"Aura fire,": "Aura fire (10 ft., 1d6 fire),"}
  Ancient Red Dragon: {"Aura fire,": "Aura fire (10 ft., 2d6 fire),"}
  Ancient Silver Dragon: {"Aura cold,": "Aura cold (10 ft., 1d6 cold),"}
  Basidirond: {tremorsense: tremorsense 60 ft.}
  Dracolisk: {"DC 18, see Basilisk": "30 ft., turn to stone, Fortitude DC 18 negates"}
  Gelatinous Cube: {plus 1d6 acid: plus 1d6 acid and paralysis}
  Lich: {"1d8+5 plus": "1d8+5 negative energy plus"}
  Mephit: {", additional abilities based on mephit type": ""}
  Mimic: {plus adhesive: plus attach}
  Vampire: {"blood drain,": "blood drain (1d4 Con),", "Bloodline Spell-Like Ability (CL 8th, +7 touch); 11/day-grave touch\n": ""}
  Wererat (Hybrid Form): {"; DC 15)": ")"}

# Paragraphs that the book leaves to another creature's page. They are read, and then dropped like the rest.
paragraphs:
  Derro: ["Poison (Ex) Bolt—injury; save Fort DC 14; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save."]
  Drow Noble: ["Poison (Ex) Bolt—injury; save Fort DC 13; frequency 1/minute; effect unconscious for 1 minute."]
  Lich: ["Paralyzing Touch (Ex) DC 18 Fortitude save or paralyzed."]

# By "Creature: Ability", or by the ability alone: a short line, or fields that replace those that were read.
lines:
  Acid Pool:
    kind: action
    reach: range 100 ft, 50 ft sphere
    damage: 20d6 acid
    save: dex
    dc: 28
    shares: Breath Weapon
    summary: The pool stays, and its dice halve every round
  Air Mastery: Foes in flight get -1 to hit and damage it
  Animate Trees: Wakes two trees within 180 ft. Each moves 10 ft and has one slam
  "Ankheg: Spit Acid": {uses: 1/Day, summary: Back after 6 hours. Meanwhile its bite has no acid}
  "Ankylosaurus: Tail": On a critical, a failed save stuns for 1d4 rounds
  "Army Ant Swarm: Swarm": 6d6 to the helpless or nauseated
  "Assassin Vine: Camouflage": Perception DC 20 tells it from a plant, until it strikes
  "Assassin Vine: Entangle":
    {kind: free, reach: 30 ft emanation, affects: foes, save: dex, dc: 13, effects: [{name: entangled, rounds: 40, escape_dc: 13}]}
  "Astral Deva: Warhammer": The stun needs two hits in one round
  Barbed Defense: Not against reach weapons
  Bardic Performance:
    kind: move
    reach: 60 ft emanation
    affects: allies
    effects:
      - name: inspired
        rounds: 20
        gives:
          modifiers:
            - {on: [attack, hit-damage], bonus: 2, type: competence}
            - {on: [save], against: [charm, fear], bonus: 2, type: morale}
    summary: 20 rounds a day, as a bard of level 7
  Beard:
    after: 2 Claw
    damage: 1d8+2 piercing
    riders: [{name: disease, save: con, dc: 17, tags: [disease], effects: [{name: devil chills}]}]
  "Bebilith: Bite":
    riders: [{name: rot, save: con, dc: 23, on_save: none, damage: 2 con, effects: [{name: rotting, damage: 2 con, rounds: 4, repeat_save: end, cure: 2}]}]
    magical: true
    tags: [natural, bludgeoning, slashing, chaotic]
  "Bebilith: Claw": {magical: true, tags: [natural, bludgeoning, chaotic]}
  Berserk: 1% more likely with each round of a fight. It then attacks whatever is nearest
  "Black Pudding: Acid": Eats armour that it hits and weapons that hit it (2d6; Reflex DC 21 spares them)
  Bleeding Touch: {kind: action, attack: 3, touch: true, uses: 6/Day, effects: [{name: bleed, damage: 1d6, rounds: 1}]}
  "Blinding Beauty": {only: [humanoid], summary: Only those who look at her. She can switch it off}
  Blizzard: {kind: action, reach: 50 ft emanation, shares: Breath Weapon, zone: {rounds: 10, obscures: heavily, difficult: true}}
  Body Thief:
    kind: full-round
    reach: reach 5 ft
    damage: 8d4+3d6+8
    summary: A coup de grace on the helpless. If it kills, it wears the body
  "Boggard: Tongue":
    effects: [{name: tongue-tied, gives: {description: Stays within 10 ft, modifiers: [{on: [ac], bonus: -2}]}}]
    summary: Opposed Strength or 2 slashing damage (AC 11) gets free
  Capsize: Rams a ship, with CMB against DC 25 or its captain's check
  Captivating Song: Victims walk to her, and stand defenceless within 5 ft
  Carapace: Rays, lines, cones and magic missiles fail against it, and 30% rebound
  Change Size: {kind: action, reach: range 30 ft, uses: 2/Day, save: con, dc: 13, summary: Enlarges or reduces one creature}
  Charming Gaze: {effects: [{name: charmed}], only: [humanoid], tags: [mind-affecting, charm]}
  "Cheetah: Sprint": Charges 500 ft, once an hour
  Children of the Night: {kind: action, uses: 1/Day, summons: {creatures: [Wolf, Bat Swarm, Rat Swarm], count: 2d6, rounds: 600}, summary: "They take 2d6 rounds to come. Swarms: 1d4+1 of bats or 1d6+1 of rats"}
  "Chimera: Breath Weapon":
    reach: 20 ft cone
    damage: 6d8 fire
    summary: "A red head. Green (acid) and white (cold) are cones too; black (acid) and blue (electricity) are 40 ft lines"
  "Clay Golem: Haste": {kind: free, reach: self, uses: 1/Day, effects: [{name: haste, rounds: 3}], summary: Not in a fight's first round}
  "Clay Golem: Immunity to Magic": Acid heals a third of its damage. Disintegrate, earthquake and move earth hurt it
  Cling: Whoever leaves the swarm takes 3d6 a round, until a full-round Reflex save (DC 17) sheds the ants
  "Cloaker: Engulf":
    kind: action
    reach: reach 5 ft
    riders: [{name: engulf, maneuver: grapple, up_to_size: medium}]
    summary: Bites its victim at +4. Blows on it are split between the two
  "Cloaker: Moan": {reach: 30 ft emanation, summary: "Or instead: nausea in a 30 ft cone (Fortitude), holding one foe for 5 rounds, or -2 to hit and damage within 60 ft"}
  "Cockatrice: Bite": At 0 Dexterity the victim is stone
  Cold Lethargy: "After cold damage: slowed, and without spores, for 1d4 rounds"
  Construction Points: 2 to spend on extra attacks, speeds or a harder material
  Consume Life: Each ghoul that its gaze makes gives it 10 hit points and +1 on rolls
  Corrupt Water: Fouls water once a day. Potions get a Will save
  Create Spawn: Those it kills rise as undead that obey it
  Create Yellow Musk Zombie: {kind: full-round, reach: reach 10 ft, damage: 1d4 int, summary: Only on the helpless. At 0 they die and become its zombies}
  "Crocodile: Sprint": Speed 40 ft for a round, once a minute
  "Dire Crocodile: Sprint": Speed 40 ft for a round, once a minute
  Crushing Coils: {after: Grapple, save: con, dc: 25, effects: [{name: unconscious, rounds: 1d8}]}
  Cursed Wound: Its damage heals only by magic, and that needs a caster level check (DC 26)
  Dance of Ruin: {kind: full-round, reach: 100 ft emanation, damage: 5d6 electricity, save: dex, dc: 17, summary: "After dancing 3 rounds. Each further vrock: +5d6 (up to 20d6), +1 DC"}
  Dancing Chains: {immune_after_save: "null", summary: Up to four chains fight for it. Whoever holds one may save to keep it}
  "Crag Linnorm: Death Curse": Its slayer becomes vulnerable to fire (Will DC 22)
  "Ice Linnorm: Death Curse": Its slayer becomes vulnerable to cold (Will DC 25)
  "Tarn Linnorm: Death Curse": Its slayer can never heal (Will DC 29)
  "Crag Linnorm: Breath Weapon": A round later, those hit take 6d6 fire more (Reflex negates)
  "Ice Linnorm: Breath Weapon": A round later, those hit freeze in place, for 1d6 cold a round (DC 25 to break out)
  "Tarn Linnorm: Breath Weapon": Or a 60 ft cone. A round later, those hit take 2d6 Strength damage (Fortitude negates)
  "Balor: Death Throes": {damage: 50 fire + 50}
  "Balor: Flaming Body": Against natural and unarmed blows. 6d6 fire a round in a grapple
  "Death-Stealing Gaze": A humanoid that it kills becomes its ghoul
  Desert Thirst: Turns water into sand. Potions get a Will save
  Desert Wind: {kind: action, reach: 60 ft line, save: con, dc: 20, effects: [{name: blinded, rounds: 1d4}], summary: "A gust of wind, full of sand"}
  "Ancient Brass Dragon: Desert Wind": {kind: action, reach: 60 ft line, save: con, dc: 26, effects: [{name: blinded, rounds: 1d4}], summary: "A gust of wind, full of sand"}
  Despair: {tags: [paralysis, mind-affecting, fear]}
  "Rakshasa: Detect Thoughts": {reach: 60 ft cone, summary: Reads the minds of those who fail}
  "Dark Naga: Detect Thoughts": Always reading minds (Will DC 18)
  Devil Shaping: Remakes lemures as greater devils, three times a day
  Devour Soul:
    attack: 18
    touch: true
    reach: reach 10 ft
    damage: 3d6+18
    save: "null"
    dc: "null"
    on_save: "null"
    riders: [{name: devour soul, save: con, dc: 22, on_save: none, damage: 9d6, tags: [death]}]
    summary: Traps the soul of one that it kills. Its spells cost that soul's essence
  Diseased: One victim in ten is exposed to a disease
  Dismantle Armor: {reach: reach 15 ft, summary: "After both claws hit, a CMB check tears off armour and shield. A failed save breaks them"}
  Dominate: {kind: action, reach: range 30 ft, save: wis, dc: 22, only: [humanoid], tags: [mind-affecting, compulsion], effects: [{name: dominated}]}
  "Dragon Turtle: Breath Weapon": {reach: "50 ft line, 25 ft wide"}
  Dream Haunting: Drains 1 Constitution a night from an evil or chaotic sleeper
  Drench: Its touch puts out fires
  Earth Glide: Swims through earth and stone
  Earth Mastery: +1 to hit and damage if both are on the ground; -4 against foes in air or water
  "Electric Eel: Tail": A critical also stuns for 1d4 rounds (Fortitude DC 15)
  Electric Fortitude: Electricity gives it 1d4 Constitution for a few hours
  Elusive: In water, a full-round dash of 300 ft at +40 Stealth
  Ethereal Ambush: Gets a whole turn in a surprise round that it phases into
  Ethereal Jaunt: Phases in as a free action, and out as a move action
  Evil Eye: {effects: [{name: staggered}], save: wis, dc: 14, tags: [mind-affecting, fear, curse], summary: "Used again on the same victim: a 3-day coma (Fortitude)"}
  Eye Rays:
    uses: 1/Round
    riders: [{name: ray, save: dex, dc: 19, damage: 12d6 fire}]
    summary: Or cold, electricity, or petrifying (Fortitude). Each ray needs 4 rounds to return
  "Lich: Fear Aura": {effects: [{name: shaken, rounds: 11}], summary: "Under 5 HD: frightened instead"}
  Feed: Eating a humanoid's corpse makes it stronger, once a month
  Feed on Fear: Fast healing 5 within 15 ft of the dying or frightened
  Filament: {effects: [{name: snared, escape_dc: 20}], summary: "Pulls 10 ft with a CMB check. Thread: AC 14, 5 hp, DR 15/slashing"}
  Find Target: Its maker can send it after one creature within a mile
  Flash of Insight: Picks the result of one of its own dice, once a day
  "Flesh Golem: Immunity to Magic": Fire or cold slows it for 2d6 rounds. Electricity heals a third of its damage
  Freeze: Takes 20 on Stealth to pass for a statue
  Freezing Fog: {kind: action, reach: "range 300 ft, 20 ft sphere", uses: 3/Day, damage: 2d6 cold, zone: {rounds: 10, obscures: heavily, difficult: true}, summary: The ground under it is slick (Reflex DC 19)}
  Frightful Moan:
    {kind: action, reach: 30 ft emanation, affects: foes, save: wis, dc: 18, immune_after_save: true, tags: [mind-affecting, fear], effects: [{name: panicked, rounds: 2d4}]}
  "Gelatinous Cube: Engulf":
    effects: [{name: engulfed, damage: 1d6 acid, up_to_size: large, gives: {includes: [pinned]}}]
    riders: [{name: paralysis, save: con, dc: 20, tags: [paralysis], effects: [{name: paralyzed, rounds: 3d6}]}]
    summary: Those in its path. One who takes an opportunity attack gets no Reflex save
  Gestalt: Nine can merge into one Large air elemental for 2d4 rounds
  "Ghaele: Gaze": Kills the evil of up to 5 HD. Humanoid form only
  "Giant Flytrap: Engulf":
    kind: action
    reach: reach 15 ft
    riders: [{name: engulf, maneuver: grapple, up_to_size: medium, effects: [{name: swallowed, damage: 1d8+7 bludgeoning + 2d6 acid, gives: {includes: [pinned]}}]}]
    summary: On one that it holds. No air inside
  Gnaw: {after: Grapple, damage: 2d6+9 piercing, summary: Its inner jaws also bite at +11 for 1d6+3}
  "Gorgon: Breath Weapon": {effects: [{name: petrified, repeat_save: end}], summary: A second breath makes it permanent}
  "Gray Ooze: Acid": Eats armour that it holds and weapons that hit it (1d6; Reflex DC 20 spares them)
  "Gray Ooze: Transparent": Perception DC 15 notices it. Whoever walks into it is slammed and grabbed
  "Green Hag: Weakness": {kind: action, attack: 13, touch: true, riders: [{name: weakness, save: con, dc: 16, on_save: none, damage: 2d4 str}]}
  Ground Manipulation: Softens the ground beneath it into difficult mud
  "Hallucination Cloud": {effects: [{name: hallucinating, rounds: 1d4}], summary: The cloud lasts 5 rounds. Victims lose turns to visions}
  Hatred: {gives: {modifiers: [{on: [attack], against: [dwarf, gnome], bonus: 1}]}, summary: +1 to hit dwarves and gnomes}
  "Hezrou: Nausea": {after: Grapple, save: con, dc: 24, effects: [{name: nauseated, rounds: 10, repeat_save: end}]}
  Hydra Traits: A slashing sunder for 5 damage takes off a head, and one bite with it
  "Ice Golem: Cold": Against natural and unarmed blows
  "Ice Golem: Immunity to Magic": Fire spells work. Electricity slows it for 2d6 rounds. Cold heals a third of its damage
  Implant: Lays 2d6 eggs in the helpless. They hatch in a day
  "Bearded Devil: Infernal Wound": Stopping the bleeding takes Heal DC 17, or a caster level check (DC 16)
  "Horned Devil: Infernal Wound": Stopping the bleeding takes Heal DC 26, or a caster level check (DC 26)
  Infuse Weapon: Its blades count as chaotic, evil and cold iron
  "Marilith: Longsword": {tags: [chaotic, evil, cold-iron]}
  "Marilith: Longsword (off-hand)": {tags: [off-hand, chaotic, evil, cold-iron]}
  "Kraken: Ink Cloud": {effects: [{name: poisoned, damage: 1 str, rounds: 10, repeat_save: end, cure: 2, gives: {includes: [nauseated]}}], summary: Under water. It hides all within for a minute}
  "Octopus: Ink Cloud": {kind: free, reach: 10 ft emanation, uses: 10 rounds, zone: {rounds: 10, obscures: heavily}, summary: Under water}
  "Giant Octopus: Ink Cloud": {kind: free, uses: 10 rounds, zone: {rounds: 10, obscures: heavily}, summary: Under water, reach: 30 ft emanation}
  "Squid: Ink Cloud": {kind: free, uses: 10 rounds, zone: {rounds: 10, obscures: heavily}, summary: Under water, reach: 5 ft emanation}
  "Giant Squid: Ink Cloud": {kind: free, uses: 10 rounds, zone: {rounds: 10, obscures: heavily}, summary: Under water, reach: 20 ft emanation}
  Inspiration: Her chosen gets +4 on Will saves
  "Giant Frilled Lizard: Bite":
    riders: [{name: intimidating charge, when: [charged], save: wis, dc: 13, tags: [mind-affecting, fear], effects: [{name: shaken, rounds: 1d6}]}]
  Intimidating Charge: Its speed is 50 ft when it charges
  "Iron Cobra: Bite": It holds poison for three bites
  "Iron Golem: Immunity to Magic": Electricity slows it for 3 rounds. Fire heals a third of its damage. Rust harms it
  Jet: A full round of shooting straight backward, which provokes nothing
  Kiss: {kind: action, attack: 5, touch: true, riders: [{name: kiss, save: con, dc: 16, tags: [disease], effects: [{name: turning into a vargouille}]}], summary: Only on the helpless. The change takes up to a day}
  Leap: After a charge and Acrobatics DC 20, four claws and no bite
  Leap Attack: Strikes once in mid-jump, and provokes nothing by the jump
  "Leech Swarm: Blood Drain": {after: "null", trigger: other-starts-turn, reach: 0 ft emanation}
  "Lich: Touch": The paralysis lasts until it is cured
  "Lich: Grave Touch": {kind: action, attack: 5, touch: true, uses: 9/Day, tags: [fear], effects: [{name: shaken, rounds: 5}]}
  Light Form: As light, it flies, is incorporeal and shoots rays, but cannot strike or cast
  Light Ray: Passes all damage reduction
  Luminescence: {gives: {bright: 10, dim: 10}, summary: Lights 10 ft}
  Lunge: {kind: full-round, attack: 9, reach: reach 20 ft, damage: 1d6+3 slashing, tags: [natural], riders: [{name: grab, maneuver: grapple, up_to_size: large}]}
  Maddening Cacophony: {affects: foes, effects: [{name: confused, rounds: 1d6, damage: 1d6 wis}]}
  Madness: Cannot be confused or driven mad
  Magic Circle against Evil: Allies within 10 ft get +2 AC and saves against evil, and cannot be controlled
  Malleable: Squeezes through 10 ft at no cost, and through 5 ft
  Mandibles: {kind: action, attack: 0, reach: reach 5 ft, damage: 1d6+1 piercing, tags: [natural, secondary], summary: On one that it holds}
  Manipulate Flames: Takes over or moves a fire spell within 120 ft
  "Manticore: Spike": Four are one standard action. 24 a day
  Mass Laughter: {kind: action, reach: 100 ft emanation, affects: foes, uses: 1/Day, save: wis, dc: 27, tags: [mind-affecting, compulsion], effects: [{name: laughing, rounds: 10, gives: {includes: [prone, dazed]}}]}
  Melt Stone: Its breath can turn rock into lava
  "Mephit: Breath Weapon":
    damage: 1d8 slashing
    summary: "Air. Earth bludgeons, fire and magma burn, water is acid. Dust, salt, ice, ooze and steam do 1d4, and sicken for 3 rounds"
  "Mephit: Fast Healing": Only in its own element
  Metalmorph: Turns a small metal object into another metal for a day
  Miasma: {kind: action, reach: 20 ft emanation, damage: 10d6 acid, save: dex, dc: 28, shares: Breath Weapon, summary: "The cloud follows it, and its dice halve every round"}
  Mimic Object: +20 Disguise as a chest, a door or the like
  "Mimic: Adhesive": Nobody gets free while it lives, without alcohol. A weapon that hits sticks (Reflex DC 17; Strength DC 17 frees it)
  Mind Thrust: {on_save: none}
  Mirage: Seems to be in two places, and can breathe from either
  "Mohrg: Create Spawn": Those it kills rise at once as fast zombies. It heals 1d6 for each of their HD
  Mucus Cloud: {trigger: other-starts-turn, reach: 5 ft emanation, save: con, dc: 20, effects: [{name: breathes only water, rounds: 1800}], summary: Under water}
  Mummy Rot: The curse must be lifted before the disease can be cured. Healing needs a caster level check (DC 20)
  Natural Cunning: Never lost, and never flat-footed
  "Invisible Stalker: Natural Invisibility": Even when it attacks. +20 Stealth, or +40 standing still
  "Will-o'-Wisp: Natural Invisibility": Douses its glow as a move action
  "Will-o'-Wisp: Immunity to Magic": Magic missile and maze still work
  "Nightmare: Smoke": {zone: {rounds: 1, obscures: heavily}}
  "Cauchemar: Smoke": {zone: {rounds: 1, obscures: heavily}, kind: free, reach: 15 ft cone, save: con, dc: 22, effects: [{name: sickened, rounds: 35}]}
  "Ochre Jelly: Acid": Harms only flesh
  "Ochre Jelly: Split": Slashing, piercing and electricity split it into two halves, down to 10 hit points
  Paralytic Tentacles: {reach: reach 5 ft, summary: On one that it holds. Its jaws add 1d8+7 a round}
  Pipes: {affects: foes, tags: [mind-affecting], effects: [{name: charmed, rounds: 600}], summary: "Or fear, sleep or suggestion, by the tune"}
  Planewalk: Leaves the Ethereal Plane as a move action. Going back takes 2 rounds, and it can carry a victim
  "Pollen Spray": Its victim walks into its reach and stands there
  Power over Undead: {kind: action, reach: 30 ft emanation, only: [undead], uses: 9/Day, save: wis, dc: 18, tags: [channel], effects: [{name: commanded}], summary: Up to 11 HD in all}
  Profane Gift: Gives a willing humanoid +2 to one score, and can speak to it from anywhere
  Protective Aura: Allies within 20 ft get +4 AC and saves against evil. Spells up to 3rd level fail there
  Protective Slime: Against natural and unarmed blows. A weapon takes the acid instead
  Psychic Crush: {effects: [{name: unconscious}, {name: sickened, rounds: 1, if_saved: true}], summary: A failure leaves its victim at -1 hit points. A success still costs 6d6}
  Pull: A CMB check draws its victim nearer
  Quickness: An extra move action every turn
  "Wolverine: Rage": &rage
    kind: free
    reach: self
    effects: [{name: raging, gives: {modifiers: [{on: [score], abilities: [str, con], bonus: 4, type: morale}, {on: [ac], bonus: -2}]}}]
    summary: From the turn after it is hurt, to the death
  "Dire Wolverine: Rage": *rage
  Rebuke Death: {kind: action, reach: touch, heal: 1d4+1, uses: 6/Day, summary: Only on one below 0 hit points}
  Regenerate Head: Two grow back in 1d4 rounds, unless 5 acid or fire sears the stump
  Rejuvenation: Comes back in 2d4 days, until its grievance is settled
  "Remorhaz: Heat": Against natural and unarmed blows. A weapon may melt (Fortitude DC 19)
  Rend Ship: Four tentacles hold a ship still, and crush its hull
  Resurrection Vulnerability: Raise dead destroys it (Will negates)
  Rock Catching: Catches one thrown rock a round, with a Reflex save
  Improved Rock Catching: Catches one thrown rock a round, with a Reflex save at +4
  Rush: Speed 150 ft for a round, once a minute
  "Rust Monster: Antennae": {riders: [{name: rust, save: dex, dc: 15, effects: [{name: rusted gear}]}], summary: "One metal item breaks, and a second touch destroys it. A metal creature takes 3d6+5"}
  "Sahuagin: Blood Frenzy":
    name: Frenzy
    kind: free
    reach: self
    uses: 1/Day
    effects: [{name: frenzied, rounds: 10, gives: {modifiers: [{on: [score], abilities: [str, con], bonus: 2}, {on: [ac], bonus: -2}]}}]
    summary: From the turn after it is hurt
  Sandstorm: Raises a sandstorm a mile wide, once a day
  Scent Metals: Smells metal within 90 ft
  Self-Resurrection: Rises whole 1d4 rounds after it dies, once a year
  Shadow Blend: {kind: move, reach: self, effects: [{name: invisible}], summary: Not in bright light}
  "Shadow Demon: Sprint": Flies 240 ft for a round, once a minute
  Shadow Shift: In dim light, a free blur, mirror image or silent image
  "Shadow: Incorporeal Touch": A victim dies at 0 Strength
  "Greater Shadow: Incorporeal Touch": A victim dies at 0 Strength
  "Shocker Lizard: Shock": {uses: "null", summary: "Two or more together: 2d8 lethal each (12d8 at most) in 20 ft, every 1d4 rounds"}
  Shroud of Flame: Whoever hits it from next to it takes 1d6 fire
  Slaying Arrow: Every arrow slays a kind that it chooses (50 damage; Fortitude DC 20)
  Slime: Its victim loses 4 Constitution, and takes 1d12 every 10 minutes while dry
  "Ancient Copper Dragon: Slow Aura": {trigger: other-starts-turn, reach: 10 ft emanation, affects: foes, save: wis, dc: 27, effects: [{name: slow, rounds: 1}]}
  Slowed by Electricity: Electricity slows it for a round
  Smite Evil: {kind: bonus, reach: self, uses: 1/Day, effects: [{name: smiting, gives: {modifiers: [{on: [attack], against: [evil], bonus: 7}, {on: [hit-damage], against: [evil], bonus: 4}]}}], summary: Against one foe}
  Smite Good: {kind: bonus, reach: self, uses: 1/Day, effects: [{name: smiting, gives: {modifiers: [{on: [hit-damage], against: [good], bonus: 6}]}}], summary: Against one foe}
  Special Arrows: {kind: action, attack: 8, reach: range 100/1000 ft, uses: 16/Day, riders: [{name: sleep, save: wis, dc: 15, tags: [sleep, mind-affecting], effects: [{name: unconscious, rounds: 50, ends_on: [damage, shake]}]}], summary: "Or a charm for 10 minutes, or 5 minutes forgotten"}
  Spell Deflection: Charms, compulsions and banishments strike its trapped soul instead
  Split: Slashing and piercing split it into two halves, down to 10 hit points
  Stampede: Three side by side trample foes of their own size, at +2 DC
  "Stone Curse": {kind: free, reach: reach 10 ft, effects: [{name: melded into stone}], summary: After a bull rush into stone that wins by 5. Fortitude DC 19 gets out}
  Stone Glide: Swims through stone, earth and metal
  "Stone Golem: Slow": {reach: 10 ft emanation}
  "Stone Golem: Immunity to Magic": Rock to mud slows it, and mud to rock heals it. Stone to flesh strips its defences for a round
  Storm Breath: {kind: action, reach: "range 300 ft, 5 ft sphere", damage: 20d8 electricity, save: dex, dc: 29, shares: Breath Weapon, summary: A free bolt in each of the next 1d6 rounds}
  Strangle: One that it holds cannot speak
  "Succubus: Energy Drain": {kind: action, reach: reach 5 ft, damage: 1 negative level, riders: [{name: suggestion, save: wis, dc: 22, tags: [mind-affecting, compulsion], effects: [{name: wants another kiss}]}], summary: On the willing or the grappled}
  Suction: Clings to ceilings, at half speed
  Sudden Strike: Gets a whole turn in a surprise round
  Susceptible to Salt: A handful does 1d6
  Swarming: Two can share a square, and then count as flanking
  "Tarrasque: Regeneration": Nothing stops it, and nothing kills it for good
  "Tarrasque: Spine": All six are one standard action
  Tenacious Grapple: Holding with an arm or a tentacle does not hamper it
  Terrifying Croak: The shaken become frightened
  Touch of Chaos: For a round, one that it touches takes the worse of two d20s
  Touch of Good: One that it touches gets +1 on attacks, saves and checks for a round
  Trace Teleport: Knows where those who teleport within 60 ft have gone
  Transparent: Perception DC 15 notices it while it is still. Whoever walks into it is engulfed
  Traps: Builds deadfalls, nooses and spear traps from its webs
  Tree Dependent: Sickens beyond 300 yards of her tree
  Tree Meld: Can step into any tree, and stay there
  "Unicorn: Gore": {magical: true, tags: [natural, good]}
  "Half-Celestial: Gore": {tags: [natural, good]}
  Unholy Nimbus: It bursts one round after it is lit
  Unnatural Aura: Animals will not come within 30 ft
  Vampire Weaknesses: "Sunlight staggers it, then destroys it. Running water, garlic, mirrors, holy symbols and thresholds keep it off. At 0 hit points it flees as mist"
  "Vampire: Grave Touch": {kind: action, attack: 7, touch: true, uses: 11/Day, tags: [fear], effects: [{name: shaken, rounds: 4}]}
  "Vampire: Blood Drain": It regains 5 hit points
  "Vargouille: Bite": Once poisoned, the wound needs magic and a caster level check (DC 20) to heal
  Vorpal Strike: A confirmed natural 20 with its blade or whip beheads
  "Vrock: Spores": {kind: free, reach: 5 ft emanation, affects: foes, uses: 3 rounds, damage: 1d8, effects: [{name: spores, damage: 1d4, rounds: 10}], summary: Bless or holy water ends it}
  Vulnerability to Sunlight: 1 Constitution damage for each hour in the sun
  Water Mastery: +1 to hit and damage if both touch water; -4 if either is on land
  Whirlwind Blast: Only in wind form
  Wind Form: As wind, it flies and can blast. Changing is a standard action
  "Wood Golem: Immunity to Magic": Fire spells work. Warp wood slows it, and repel wood hurts it. Cold heals a third of its damage
  "Wraith: Incorporeal Touch": Each hit gives it 5 temporary hit points
  "Yeth Hound: Bite": {tags: [natural, two-handed, bludgeoning, slashing, evil], summary: The fear affects only the good}
  "Yeti: Cold": {trigger: hit-in-melee, damage: 1d6 cold, summary: Against natural and unarmed blows}
