# Figures that Open5e's transcription lacks or has wrong, for build_bestiary.py.

"2014":
  uses:
    Recharge 4-6: ["Air Elemental: Whirlwind", "Water Elemental: Whelm", "Blink Dog: Teleport"]
    Recharge 5-6:
      ["Dragon Turtle: Steam Breath", "Ettercap: Web", "Giant Spider: Web", "Gibbering Mouther: Blinding Spittle",
       "Gorgon: Petrifying Breath", "Clay Golem: Haste", "Stone Golem: Slow", "Nalfeshnee: Horror Nimbus",
       "Storm Giant: Lightning Strike"]
    Recharge 6:
      ["Ankheg: Acid Spray", "Dust Mephit: Blinding Breath", "Ice Mephit: Frost Breath", "Steam Mephit: Steam Breath",
       "Ghost: Possession", "Vrock: Spores", "Ice Devil: Wall of Ice"]
    Recharges after a Short or Long Rest:
      ["Chain Devil: Animate Chains", "Cloaker: Phantasms", "Knight: Leadership", "Duergar: Enlarge",
       "Duergar: Invisibility", "Giant Octopus: Ink Cloud", "Octopus: Ink Cloud"]
  misprints:
    Copper Dragon Wyrmling: {1 5-foot: 15-foot}
    Kraken: {+7 to hit: +17 to hit}
    Shield Guardian: {hit. point: hit point}

"2024":
  # Open5e leaves out every vulnerability, and every defence against weapons.
  resistances:
    bludgeoning, piercing, slashing:
      [Air Elemental, Chain Devil, Clay Golem, Couatl, Fire Elemental, Ghost, Invisible Stalker, Specter, Swarm of Bats,
       Swarm of Crawling Claws, Swarm of Insects, Swarm of Piranhas, Swarm of Rats, Swarm of Ravens,
       Swarm of Venomous Snakes, Will-o'-Wisp, Wraith]
    bludgeoning, piercing: [Awakened Tree, Treant]
    piercing: [Awakened Shrub]
    cold: [Horned Devil]
  immunities:
    slashing: [Black Pudding, Ochre Jelly]
  vulnerabilities:
    bludgeoning: [Minotaur Skeleton, Skeleton, Warhorse Skeleton]
    cold: [Magma Mephit, Salamander]
    fire: [Awakened Shrub, Awakened Tree, Ice Mephit, Mummy, Mummy Lord, Treant]
    piercing from the weapons of the blessed: [Rakshasa]
    radiant: [Shadow]
    thunder: [Earth Elemental]
  # SRD 5.2 says this under Senses.
  traits:
    Devil's Sight: [Barbed Devil, Bearded Devil, Bone Devil, Chain Devil, Horned Devil, Imp, Lemure]
  # SRD 5.2 lists armour under Gear.
  armor:
    half plate: [Hobgoblin Captain, Hobgoblin Warrior]
    plate: [Knight]
    chain mail: [Tough Boss]
    splint: [Guard Captain, Warrior Veteran]
  misprints:
    Black Pudding: {Parry: Split}
  figures:
    Octopus: {con: 11, saves: {}}
  spell levels:
    Adult Black Dragon: {Acid Arrow: 3}
    Adult Bronze Dragon: {Guiding Bolt: 2}
    Adult Copper Dragon: {Mind Spike: 4}
    Adult Gold Dragon: {Guiding Bolt: 2}
    Adult Green Dragon: {Mind Spike: 3}
    Adult Red Dragon: {Command: 2}
    Ancient Black Dragon: {Acid Arrow: 4}
    Ancient Blue Dragon: {Shatter: 3}
    Ancient Brass Dragon: {Scorching Ray: 3}
    Ancient Bronze Dragon: {Guiding Bolt: 2}
    Ancient Copper Dragon: {Mind Spike: 5}
    Ancient Gold Dragon: {Guiding Bolt: 4, Flame Strike: 6}
    Ancient Green Dragon: {Mind Spike: 5}
    Ancient Red Dragon: {Command: 2, Scorching Ray: 3, Fireball: 6}
    Ancient Silver Dragon: {Ice Knife: 2, Ice Storm: 7}
    Archmage: {Lightning Bolt: 7, Cone of Cold: 9}
    Efreeti: {Wall of Fire: 7}
    Green Hag: {Ray of Sickness: 3}
    Guardian Naga: {Cure Wounds: 6, Flame Strike: 6}
    Lich: {Fireball: 5, Lightning Bolt: 5}
    Mage: {Fireball: 4}
    Mummy Lord: {Insect Plague: 7}
    Night Hag: {Magic Missile: 4}
    Oni: {Charm Person: 2}
    Spirit Naga: {Hold Person: 3, Lightning Bolt: 4}
