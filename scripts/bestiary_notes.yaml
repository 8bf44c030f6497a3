# What the reader cannot make into figures, in our own words, for build_bestiary.py.
#
# A key is an action's name, or "Creature: Action", with "2014 " or "2024 " before it where the editions differ. The
# most exact key wins. A value is a summary, or else fields of the action. A summary takes figures from the source:
# {dc}, {dice}, {feet} and {time} are the first of each, and {feet2} is the second.

# Getting about
Abduct: Drags a grappled victim at full speed
Air Form: Can share a foe's square, and slip through 1-inch gaps
Amorphous: Slips through 1-inch gaps
Compression: Slips through 1-inch gaps
Amphibious: At home in air or water
Aggressive: "Bonus action: a further move, toward a foe in sight"
Agile: Leaves melee without provoking
Aquatic Charge: Only swimming, toward a foe in sight
2024 Charge: Only toward a foe that it perceives
Beast of Burden: Carries loads as if a size larger
Bubble Dash: Swimming
Earth Glide: Burrows through natural earth and stone, leaving no trace
Ethereal Jaunt: Crosses to or from the Ethereal Plane, as a bonus action
Ethereal Stride: Crosses to or from the Ethereal Plane, with up to 3 willing companions within 5 ft
2014 Etherealness: Crosses to or from the Ethereal Plane
"2014 Night Hag: Etherealness": Crosses to or from the Ethereal Plane, if she has her heartstone
"2014 Ghost: Etherealness": Crosses to or from the Ethereal Plane, where it can be seen but neither touches nor is touched
"2024 Ghost: Etherealness": Still seen from the other plane, but neither touches nor is touched
Fire Form: Slips through 1-inch gaps. Can share a foe's square, which costs that foe 1d10 fire once a turn
2014 Fire Form: >-
  Slips through 1-inch gaps. Can share a foe's square: once a turn that foe takes 1d10 fire, then 1d10 each turn until
  doused with an action
Flyby: Flies out of melee without provoking
Freedom of Movement: No ground or magic slows or restrains it; 5 ft of movement frees it from any mundane hold
Hold Breath: "Lasts {time} without breathing"
Ice Walk: Ice and snow never slow it, even when it climbs
Incorporeal Movement: Passes through bodies and walls at half speed; 1d10 force for ending a turn in something solid
Jumper: Jumps by Dexterity
Leap: "A {feet} ft jump for 10 ft of movement"
Limited Amphibiousness: At home in air or water, but suffocates after 4 hours ashore
Prowl: Then it may Hide
Running Leap: "Jumps {feet2} ft after a 10 ft run"
Spider Climb: Walks on walls and ceilings with no check
Standing Leap: "Jumps {feet} ft far or {feet2} ft high from a standstill"
Swoop: Carries off one that it holds, and lets go at the end
Tree Stride: Steps from one Large tree to another up to 60 ft off
2014 Tree Stride: Once a turn, for 10 ft of movement, steps from one Large tree to another up to 60 ft off
Tunneler: Digs rock at half its burrowing speed, leaving a passage 10 ft wide
Water Form: Can share a foe's square, and slip through 1-inch gaps
Water Breathing: Breathes water, not air
"2024 Giant Octopus: Water Breathing": Breathes water, and lasts an hour in air
Web Walker: Webs never hinder it
2024 Web Walker: Webs never hinder it, and tell it where others on them are
"2014 Blink Dog: Teleport": May Bite before or after
"2014 Unicorn: Teleport": Goes up to a mile to a place that it knows, with up to 3 willing companions within 5 ft
"2024 Balor: Teleport": Or sends a willing demon that is within 10 ft
2014 Whirlwind of Sand: Moves 60 ft, safe from all damage and from being held, felled, petrified or stunned

# Senses, hiding and minds
Blind Senses: Loses its blindsight if it can neither hear nor smell
Detect: One Perception check
Devil's Sight: Sees in magical darkness
Divine Awareness: Always detects a spoken lie
Echolocation: Loses its blindsight when deafened
Ethereal Sight: Sees ethereal things within 60 ft
False Appearance: Passes for an object until it moves
Faultless Tracker: Always knows where its quarry and its summoner are, on the same plane
Heart Sight: Learns the target's mood, and on a failed save its alignment. Celestials, fiends and undead always fail
2024 Heart Sight: Learns the target's mood and alignment. Celestials, fiends and undead always fail
Illumination: "Gives light: bright to {feet} ft, dim for as far again"
Ignited Illumination: "Flames on or off as a bonus action: bright to 10 ft, dim for as far again"
Variable Illumination: "Gives light: bright to 5-20 ft, dim for as far again. A bonus action changes it"
2014 Illusory Appearance: "Looks like another humanoid of her size. Touch, or an action and DC {dc} Investigation, shows it"
2024 Illusory Appearance: Lasts a day
Inscrutable: Cannot be scried on or have its mind read; Insight against it has disadvantage
"Invisible Stalker: Invisibility": Always invisible
Invisible Passage: She leaves no tracks
Iron Scent: Smells out iron within 30 ft
Keen Hearing: Advantage on Perception by ear
Keen Hearing and Sight: Advantage on Perception by ear or eye
Keen Hearing and Smell: Advantage on Perception by ear or nose
Keen Senses: Advantage on Perception
Keen Sight: Advantage on Perception by eye
Keen Sight and Smell: Advantage on Perception by eye or nose
Keen Smell: Advantage on Perception by nose
Labyrinthine Recall: Never forgets a route
Light Sensitivity: Bright light gives it disadvantage on attacks
2014 Light Sensitivity: Bright light gives it disadvantage on attacks, and on Perception by eye
Limited Telepathy: "Sends simple thoughts and pictures up to {feet} ft"
Mimicry: "Imitates sounds; DC {dc} Insight tells"
Probing Telepathy: Learns the deepest wishes of anyone in sight who speaks to it mind to mind
2014 Read Thoughts: >-
  Concentrates to hear one mind within 60 ft, with advantage on Insight and social checks against it. Thick walls and
  lead stop it
Sense Magic: Detects magic within 120 ft, always
Shadow Stealth: Hides as a bonus action, out of bright light
Shark Telepathy: Commands sharks within 120 ft
Shielded Mind: Its mind cannot be read
2014 Shielded Mind: Cannot be scried on, located or have its mind read
Shriek: Goes off when a creature or a bright light comes within 30 ft, and lasts 1d4 turns after they leave
2024 Shriek: Goes off when a creature or a bright light comes within 30 ft, and lasts a minute
Snow Camouflage: Advantage on Stealth in snow
Speak with Beasts and Plants: Talks with animals and plants
Stone Camouflage: Advantage on Stealth among rocks
Sunlight Sensitivity: Sunlight gives it disadvantage on attacks, and on Perception by eye
2024 Sunlight Sensitivity: Sunlight gives it disadvantage on attacks and checks
Sunlight Weakness: Sunlight gives it disadvantage on attacks, checks and saves
Telepathic Bond: Speaks mind to mind with its master, anywhere on the same plane
"Succubus/Incubus: Telepathic Bond": Speaks mind to mind with those that it has charmed, at any distance
Training: Proficiency and advantage in one skill of your choice
Transparent: Until it moves or acts, spotting it takes DC 15 Perception
2014 Transparent: Until it moves or attacks, spotting it takes DC 15 Perception; whoever blunders in is surprised
Treasure Sense: Locates gems and precious metal within 60 ft
Two Heads: Advantage on Perception, and on saves against being blinded, charmed, deafened, scared, stunned or knocked out
Two-Headed: Advantage on Perception, and on saves against being blinded, charmed, deafened, scared, stunned or knocked out
Underwater Camouflage: Advantage on Stealth in water
Vampiric Connection: Its master can speak to it and use its senses, anywhere on the same plane
Wakeful: One head always keeps watch
Web Sense: Knows where anything that touches its web is

# Other shapes
Change Shape: Becomes a beast or humanoid of no greater challenge, or turns back. Keeps its hit points and mind
"Night Hag: Change Shape": Looks like a Small or Medium woman, or turns back. Same figures
"Oni: Change Shape": Passes for a person (Small or Medium) or a giant (Large), or turns back. Same figures
Incubus Form: May be an Incubus after a long rest
Succubus Form: May be a Succubus after a long rest
Immutable Form: Nothing can transform it
Shapechanger: Switches between humanoid, hybrid and animal with an action. Gear does not change
Shape-Shift: Switches between humanoid, hybrid and animal. Gear does not change
"Doppelganger: Shapechanger": &person Passes for a person (Small or Medium), or turns back. Same figures
"Doppelganger: Shape-Shift": *person
"Night Hag: Shape-Shift": *person
"Oni: Shape-Shift": Passes for a person (Small or Medium) or a giant (Large), or turns back. Same figures
"Succubus/Incubus: Shapechanger": &wingless Passes for a person (Small or Medium), and then cannot fly, or turns back
"Succubus: Shape-Shift": *wingless
"Imp: Shapechanger": &imp "Becomes a rat (20 ft), raven (fly 60) or spider (climb 20), or turns back"
"Imp: Shape-Shift": *imp
"Quasit: Shapechanger": &quasit "Becomes a bat (fly 40), centipede (climb 40) or toad (swim 40), or turns back"
"Quasit: Shape-Shift": *quasit
"Mimic: Shapechanger": &mimic Looks like an object, or turns back. Same figures
"Mimic: Shape-Shift": *mimic
"Vampire: Shapechanger": >-
  Out of sun and running water, an action makes it a Tiny bat (fly 30) or mist (fly 20), or turns it back. Mist cannot
  act, seeps through cracks, ignores mundane damage and has advantage on physical saves
"Vampire: Shape-Shift": >-
  Out of sun and running water, becomes a Tiny bat (fly 30) or mist (fly 20), or turns back. Mist cannot act, seeps
  through cracks and resists all damage but the sun's

# Fighting
Ambusher: Advantage against the surprised
Angelic Weapons: Its weapons are magical; their radiant damage is counted in
Assassinate: Advantage against those yet to act; a hit on the surprised is critical
Aura of Authority:
  summary: Allies within 10 ft share its advantage on attacks and saves, unless it is incapacitated
  gives: {modifiers: [{on: [attack, save], advantage: true}]}
Barbed Hide: "Each turn starts with 1d10 piercing to whoever is in a grapple with it"
Berserk: >-
  Starting a turn at {hurt}, it goes wild on a 6 in 6, and attacks whatever is nearest until it is healed
"Flesh Golem: Berserk": >-
  Starting a turn at {hurt}, it goes wild on a 6 in 6, and attacks whatever is nearest until it is healed. Its maker,
  within 60 ft, calms it with an action and DC 15 Persuasion
Blood Frenzy: Advantage against the wounded
Bloodied Frenzy: Advantage on attacks and saves at half its hit points or less
Bloodied Fury: Advantage on attacks at half its hit points or less
Brute: One more die in melee, already counted
2014 Charge: "After a straight {feet} ft run; counted in its attack"
2014 Pounce: "After a straight {feet} ft run; counted in its attack"
2014 Trampling Charge: "After a straight {feet} ft run; counted in its attack"
2024 Trampling Charge: Runs through Medium or smaller creatures, and strikes each once
Cunning Action: Dash, Disengage or Hide as a bonus action
Deathless Agility: Dash or Disengage
Divine Eminence: "A bonus action and a slot: +3d6 radiant on this turn's melee hits, and +1d6 for each higher level"
Grappler: Advantage against those that it holds
Hasten: Dash and Disengage, and a third Slam this turn
Heated Weapons: Its weapons' fire damage is counted in
Hellish Weapons: Its weapons are magical; their poison damage is counted in
Magic Weapons: Its attacks count as magical
Martial Advantage: Once a turn, when an ally is beside the target
Nimble Escape: Disengage or Hide as a bonus action
Pack Tactics: Advantage when an ally is beside the target
2014 Rampage: Dropping someone in melee earns a bonus move of half its speed, and a Bite
2024 Rampage: Only straight after hurting someone who was already bloodied
Reactive: A reaction in every turn, not just one a round
Reactive Heads: One opportunity attack for each head
Reckless: May take advantage on melee attacks for a turn, and grant it to its attackers for the round
Siege Monster: Double damage to objects and buildings
Sneak Attack: Once a turn, with advantage or an ally beside the target
Surprise Attack: Against the surprised, in round 1
Tail Spike Regrowth: 24 spikes, which grow back over a long rest
Draconic Origin: Pick one of fire, cold, acid, poison and lightning for its resistance, claws and breath
"Half-Dragon: Claw": The second part is of its Draconic Origin's type
Dragon's Breath: The damage is of its Draconic Origin's type

# Defences
Acid Absorption: Acid heals it instead
Fire Absorption: Fire heals it instead
Lightning Absorption: Lightning heals it instead
Antimagic Susceptibility: Incapacitated in an antimagic field. Dispel magic knocks it out for a minute, unless it makes a Con save
Aversion of Fire: &aversion Fire damage gives it disadvantage on attacks and checks through its next turn
Aversion to Fire: *aversion
Blurred Form: Attacks on it have disadvantage
Bound: Always finds its amulet, and takes half of the wearer's damage within 60 ft
Brave: Advantage on saves against fear
Confer Fire Resistance: Its rider resists fire
Corrode Metal: &rust A mundane metal weapon that hits it gets -1 damage for good, and is ruined at -5; such ammunition is lost
Rust Metal: *rust
2014 Corrosive Form: A mundane weapon that hits it gets -1 damage for good, and is ruined at -5; such ammunition is lost
2024 Corrosive Form: A mundane weapon that hits it gets -1 to hit until mended, and is ruined at -5; such ammunition is lost
Damage Transfer: Whoever it is wrapped round takes half of its damage
Dark Devotion: Advantage on saves against charm and fear
Deflect Missile: When a missile hits it, takes off 1d10+6. If nothing is left, hurls this back
Duergar Resilience: Advantage on saves against poison, spells, illusions, charm and paralysis
Ephemeral: Has no gear, and cannot hold any
Evasion: A Dex save for half damage gives none, and failing it gives half
Fey Ancestry: Advantage on saves against charm; immune to magical sleep
Freeze: Cold damage costs it 20 ft of speed through its next turn
Gnome Cunning: Advantage on mental saves against magic
Greater Magic Resistance: Passes every save against magic, spell attacks always miss it, and it cannot be scried on
Heated Body: Burns whoever touches it too
Legendary Resistance: Turns a failed save into a pass
Limited Magic Immunity:
  summary: Ignores spells up to 6th level, and has advantage on saves against other magic
  gives: {modifiers: [{on: save, when: magical, advantage: true}]}
Magic Resistance: Advantage on saves against magic
Multiple Heads: >-
  Five heads; 25 damage in a turn severs one, and with none it dies. As its turn ends, two grow for each one lost,
  unless fire has hurt it, and it heals 20
2014 Multiple Heads:
  summary: >-
    Five heads; 25 damage in a turn severs one, and with none it dies. As its turn ends, two grow for each one lost,
    unless fire has hurt it, and it heals 10 for each
  gives: {modifiers: [{on: save, against: [blinded, charmed, deafened, frightened, stunned, unconscious], advantage: true}]}
Parry: Against one melee hit, with a weapon in hand
Riposte: Against one melee hit. If that makes it a miss, strikes back with its Rapier
2024 Whirlwind of Sand: Then teleports 60 ft, blinding whom it likes within 5 ft of there through its next turn
Protection: When its amulet's wearer is hit within 5 ft of it
"Shield Guardian: Shield": +2 AC for its amulet's wearer against one attack, within 5 ft
Redirect Attack: When attacked, trades places with a Small or Medium ally beside it, who is attacked instead
2014 Reflective Carapace: Magic missile, line spells and ranged spell attacks fail; on a 6 in 6 they hit their caster
2024 Reflective Carapace: Magic missile and ranged spell attacks fail; on a 6 in 6 they hit their caster
"Vampire: Regeneration": &sunless Not in sunlight or running water, nor after holy water
"Vampire Spawn: Regeneration": *sunless
Relentless: "A blow of {amount} or less cannot take it below 1 hit point"
Rock Catching: It makes this save itself, to catch a hurled rock unharmed
Split: Lightning or slashing divides it, if it has 10 hit points and is Medium or more. Each half is a size smaller
2024 Split: >-
  Lightning, slashing or becoming bloodied divides it, if it has 10 hit points and is Medium or more. Each half is a
  size smaller
Steadfast: Fearless while an ally is in sight within 30 ft
Sure-Footed: Advantage on saves against being knocked down
Swarm: Shares others' squares and pours through Tiny gaps. Never heals or has temporary hit points
Turn Defiance: Advantage against being turned, shared with ghouls within 30 ft
Turn Resistance: Advantage against being turned
Undead Fortitude: A Con save, DC 5 + the damage, keeps it at 1 hit point. Not against radiant damage or a critical hit
Water Susceptibility: 1d6 cold for each 5 ft of water crossed, or gallon thrown on it
2014 Water Susceptibility: 1 cold for each 5 ft of water crossed, or gallon thrown on it
Vampire Weakness: &weakness >-
  Needs an invitation to enter a home. 20 acid a turn in running water. 20 radiant a turn in sunlight, with
  disadvantage on attacks and checks. Staked while helpless in its coffin, it is paralyzed
Vampire Weaknesses: *weakness
"Vampire Spawn: Vampire Weakness": &spawn >-
  Needs an invitation to enter a home. 20 acid a turn in running water. 20 radiant a turn in sunlight, with
  disadvantage on attacks and checks. Staked while helpless, it is destroyed
"Vampire Spawn: Vampire Weaknesses": *spawn

# Death and return
Celestial Restoration: Lives again after 1d6 days, unless its remains get dispel evil and good
Demonic Restoration: Slain elsewhere, it is at once alive again in the Abyss
Diabolical Restoration: &hells Slain elsewhere, it is at once alive again in the Nine Hells
"Rakshasa: Fiendish Restoration": *hells
Fiendish Restoration: &naga Lives again after 1d6 days; only a wish prevents it
Rejuvenation: *naga
Eldritch Restoration: Lives again after 5d10 days, far away
Elemental Demise: Leaves no body, only its gear
Elemental Restoration: Slain elsewhere, it lives again on its home plane after 1d4 days
Exalted Restoration: Slain elsewhere, it is at once alive again in Mount Celestia
Hellish Rejuvenation: &lemure Slain in the Nine Hells, it is back after 1d10 days. A blessed slayer or holy water prevents it
Hellish Restoration: *lemure
"Lich: Rejuvenation": Back beside its phylactery after 1d10 days
Spirit Jar: Back in its lair after 1d10 days, while the jar lasts
"Mummy Lord: Rejuvenation": Back beside its heart after a day, while the heart lasts
Undead Restoration: "Back in its lair after a day, while its heart lasts (AC 17, 10 hit points, harmed only by fire)"
Misty Escape: >-
  At 0 hit points it flees as mist, unless in sun or running water, and has 2 hours to reach its coffin. There it lies
  paralyzed for an hour, then has 1 hit point
Loathsome Limbs: >-
  Bloodied, and dealt 15 slashing in one turn, it sheds a Troll Limb that acts after it. One level of exhaustion for
  each, until it next heals
Troll Spawn: After a day it withers, or on a 12 in 12 becomes a Troll

# Magic and gear
Spellcasting: See its spells
Innate Spellcasting: See its spells
"2014 Archmage: Spellcasting": See its spells. It starts with mage armor, stoneskin and mind blank cast
Cantrip: Casts one of its cantrips
Cast a Spell: Casts one of its spells, with a slot
Hag Coven: Three hags may form a coven
Hag Eye: "The coven sees through it (AC 10, 1 hit point). Smashing it costs each hag 3d10 psychic and a day's sight"
Shared Spellcasting: >-
  Within 30 ft of each other, a coven shares slots 4/3/3/3/2/1 (DC 12 + Int) for identify, ray of sickness, hold person,
  locate object, bestow curse, counterspell, lightning bolt, phantasmal killer, polymorph, contact other plane, scrying
  and eyebite
Hellfire Spellcasting:
  makes: Fireball (level 5) + Fireball (level 5) | Fireball (level 5) + Hold Monster (level 7) | Fireball (level 5) + Wall of Fire
Magic Rope: "Its rope has AC 20 and 90 hit points, ignores poison and psychic damage, and is mended by a rest"
Night Hag Items: A heartstone, which makes her ethereal and cures disease, and a bag for one evil soul
Soul Bag: "Needed for Nightmare Haunting. AC 15, 20 hit points, resists all damage; breaking it frees its souls"
Spell Storing: Holds one spell of up to 4th level from its amulet's wearer, to cast later
Wishes: 3 in 10 know wish, and grant it to others three times a year
2014 Nightmare Haunting: >-
  From the Ethereal Plane, spoils a sleeper's rest and lowers its maximum hit points by 1d10. Protection from evil
  and good or a magic circle keeps her off
2024 Nightmare Haunting: >-
  From the Ethereal Plane. The damage lowers the victim's maximum, and a death traps its soul. Protection from evil
  and good or a magic circle keeps her off
2014 Phantasms: Three false images, out of bright light. Attacks pick among them at random, and a hit ends one
2024 Phantasms: Ends in bright light
"2024 Vampire: Charm": Lasts a day; the victim lets it bite, and remembers nothing amiss

# Attacks and saves with more to them
Aberrant Ground:
  summary: The ground within 10 ft is difficult
"2014 Aboleth: Tentacle": >-
  A minute later the victim heals only in water, and takes 1d12 acid for each 10 dry minutes, until a 6th-level cure
"2014 Aboleth: Psychic Drain": Only on one that it has charmed
"2024 Aboleth: Psychic Drain": {makes: Consume Memories, heal: "", reach: "", summary: It also heals 1d10. Needs a charmed or held victim}
Consume Memories: Only on one that it holds or has charmed. A humanoid dropped by it yields its memories
Enslave: The victim obeys it and has no reactions; another save each day spent a mile away
Dominate Mind: The victim obeys it within 60 ft; another save each day spent a mile away
Mucous Cloud: On touching it too. The victim breathes only water, for 1d4 hours
Mucus Cloud:
  trigger: turn-end
  summary: The cursed heal only in water, and take 1d12 acid for each 10 dry minutes
Adhesive: Whatever touches it, up to Huge, is stuck fast. Escape DC 13, with disadvantage
"2014 Mimic: Pseudopod":
  effects: [{name: grappled, escape_dc: 13, up_to_size: huge}]
  summary: It sticks only while it looks like an object; escaping has disadvantage
"2024 Mimic: Pseudopod": Escaping has disadvantage
"2014 Ankheg: Bite":
  gives: {modifiers: [{on: attack, when: target-grappled, advantage: true}]}
  summary: While it holds someone it bites nobody else
"2014 Ankheg: Acid Spray": Not while it holds someone
Animate Chains: >-
  Up to 4 loose chains within 60 ft (AC 20, 20 hit points) each add a Chain attack to its Multiattack, or hold a victim
Animate Trees:
  summons: {creatures: Treant, count: 2}
  summary: Trees within 60 ft. They only Slam, and stop when over 120 ft from it
2024 Animate Trees:
  summons: {creatures: Treant, count: 2}
  summary: Trees within 60 ft. They animate no others, and stop when over 120 ft from it
Antennae:
  reach: reach 5 ft
  summary: "Rusts one mundane metal thing: armour loses 1 AC, or a weapon gets -1, until ruined at AC 10 or -5"
Destroy Metal: Rusts away a cubic foot of loose, mundane metal within 5 ft
"2014 Balor: Longsword": Its critical hits roll three sets of dice
"2014 Balor: Fire Aura": Hitting or touching it from within 5 ft costs 3d6 fire too
Banish: The victim is off the board meanwhile, and returns where it chooses within 120 ft
Burst of Ingenuity: +2 on a check or save, its own or one made within 30 ft
2014 Channel Negative Energy:
  reach: 60 ft emanation
  effects: [{name: negative energy, gives: {special: no-healing}, until: source-end}]
  summary: Walls do not stop it
2014 Charm: The victim treats it as a friend for a day, and saves again when harmed
"Succubus/Incubus: Charm": The victim obeys it, and saves again when harmed. One at a time
Fey Charm: The victim treats it as a friend for a day, and saves again when harmed. One humanoid and 3 beasts at most
Children of the Night:
  summons: {creatures: [Swarm of Bats, Swarm of Rats, Wolf], count: 2d4, rounds: 600}
  summary: At night. Outdoors, wolves (3d6) are a choice. They take 1d4 rounds to come
"2014 Cloaker: Bite": >-
  Hit with advantage, the victim is blinded and cannot breathe. While attached it bites nobody else, and has advantage
"2024 Cloaker: Attach": The victim takes half of the cloaker's damage
"Darkmantle: Crush": >-
  Hit with advantage, a Medium or smaller victim is blinded and cannot breathe. While attached it attacks nobody else,
  and has advantage; DC 13 Strength pulls it off
Conjure Infernal Chain: Drags a Large or smaller victim 30 ft nearer
Consume Life: {hp_at_most: 1, kills: true, summary: "Only on the dying. A death heals it 3d6"}
2014 Consume Life: {kind: bonus, hp_at_most: 1, kills: true, summary: "Only on the dying. A death heals it 3d6"}
Create Specter:
  summons: {creatures: Specter}
  summary: From a humanoid within 10 ft, slain in the last minute. Seven at most
Create Whirlwind: {reach: "range 120 ft, 5 ft cylinder", concentration: true, zone: {strikes: [enter]}, summary: An action moves it 60 ft with its captives}
2024 Create Whirlwind: {concentration: true, zone: {strikes: [enter]}, summary: It moves 20 ft a turn with its captives}
Deadly Leap: Strikes those in the squares where it lands, after a jump of 15 ft. Those who pass are shoved 5 ft
2014 Deadly Leap: >-
  Strikes those in the squares where it lands, after a jump of 15 ft. They may save with Dex instead, and those who pass
  are shoved 5 ft
"Death Dog: Bite": Each day, another save or its maximum hit points fall by 1d10
"2014 Otyugh: Bite": Each day, another save or its maximum hit points fall by 1d10
"2024 Otyugh: Bite": After each long rest, DC 15 Con ends it; a failure costs 1d10 maximum hit points
"Giant Rat (Diseased): Bite": The diseased heal only by magic, and lose 1d6 maximum hit points a day
2014 Death Glare: Only on the frightened. Failing means 0 hit points
2024 Death Glare: Only on the frightened. A failure drops a target of 20 hit points or less to 0 instead
Deathly Teleport: Those within 10 ft of where it stood take 2d10 necrotic
Radiant Teleport: {teleport: 60, summary: It bursts where it arrives}
Draining Kiss: Only on the charmed or the willing
"Gelatinous Cube: Engulf": Strikes each Large or smaller creature that it rolls over. The engulfed cannot breathe, and move with it
"Shambling Mound: Engulf": One victim at a time, who moves with it
"2014 Shambling Mound: Engulf":
  effects: [{name: engulfed, gives: {includes: [blinded, restrained]}, up_to_size: medium, despite_save: true}]
  summary: One held victim, who cannot breathe and moves with it. Use this again as each of its turns starts
Ooze Cube: >-
  Entering it means Engulf, saved against with disadvantage. It holds one Large or 4 Medium victims, who have total
  cover. An action and DC 12 Strength pulls one out, at a cost of 3d6 acid
Enlarge:
  reach: self
  effects: [{name: enlarged, rounds: 10, gives: {modifiers: [{on: [check, save], abilities: str, advantage: true}]}}]
  summary: It is Large; use its attacks' Enlarged damage
Entangling Rope: Lasts until the rope is cut, loosed or used again
2014 Fetid Cloud:
  zone: {rounds: 10, obscures: lightly, strikes: [start], strikes_at_once: false}
Fling: Hurls one that it holds up to 60 ft, onto anyone there
2014 Fling:
  effects: prone
  summary: Hurls one that it holds up to 60 ft, for 1d6 bludgeoning for each 10 ft. The save is for whoever it lands on
"2014 Solar: Flying Sword": Its greatsword hovers; a bonus action flies it 50 ft, to attack or to come back
Gibbering: "A victim's turn is a d8: 1-4 nothing, 5-6 a random walk, 7-8 a melee attack on anyone in reach"
"2014 Gibbering Mouther: Bites": It absorbs those that it kills
"2024 Gibbering Mouther: Bite": Anyone that it drops dies, and is absorbed
Grasping Tendrils: "Six tendrils (AC 20, 10 hit points, or DC 15 Strength to snap), which regrow in a turn"
"2024 Roper: Tentacle": "A tentacle has AC 20 and 10 hit points, and regrows in a turn"
"Roper: Reel": Only on those that it holds
"Ettercap: Reel": Only on one in its Web Strand within 30 ft
2014 Haste:
  reach: self
  effects:
    - {name: hasted, until: source-end, gives: {modifiers: [{on: ac, bonus: 2}, {on: save, abilities: dex, advantage: true}]}}
  summary: Meanwhile it may Slam as a bonus action
Horrific Appearance: Only in her true form
Vile Appearance: Only in her true form
Horrifying Visage: Failing by 5 ages the victim 10 to 40 years
2024 Horror Nimbus: Also ends for a victim whose turn ends out of its sight
"2024 Ice Devil: Ice Spear": The victim has no bonus action, and either moves or acts
Wall of Ice:
  reach: range 60 ft
  summary: >-
    A wall 30 ft long or a dome 20 ft across, for a minute. Each 10 ft has AC 5 and 30 hit points; crossing
    a breach is DC 17 Con against 5d6 cold
"2014 Kraken: Ink Cloud":
  zone: {rounds: 1, obscures: heavily, strikes: [end], strikes_at_once: false}
"2014 Kraken: Bite": A Large or smaller victim that it holds is swallowed, blinded and restrained, for 12d6 acid a turn
"2014 Kraken: Lightning Storm": {reach: range 120 ft, targets: 3}
2014 Ink Cloud: Then it may Dash as a bonus action
2024 Ink Cloud: When hurt or closed on
Leadership: For a minute, allies within 30 ft who hear it add 1d4 to attacks and saves
"Wight: Life Drain": A humanoid slain by it is its zombie a day later
Strength Drain: A humanoid slain by it is a shadow in 1d4 hours
Draining Swipe: A humanoid slain by it is a shadow in 1d4 hours
"Vampire: Bite": A humanoid slain by it and buried rises as its spawn
Luring Song: >-
  Victims are incapacitated and walk toward it; harm or danger on the way brings another save. Ends when it stops singing
"2014 Marilith: Tail": Always hits one that it holds
"2014 Salamander: Tail": Always hits one that it holds
"2014 Merrow: Harpoon": The pull needs a Strength contest, on a Huge or smaller target
"Incubus: Nightmare": A target of 20 hit points or less sleeps for an hour instead, until hurt or shaken
Restless Touch: The cursed get nothing from short rests
Cursed Touch: The cursed get nothing from rests
"2014 Rakshasa: Claw": The cursed get nothing from rests
Rotting Fist: The cursed lose 3d6 maximum hit points a day, and crumble at 0
2024 Paralyzing Breath: The paralyzed get a save after each turn, for a minute at most
2024 Sleep Breath: "The unconscious sleep for {time}, until hurt or shaken"
Petrifying Bite: Petrified for a day
"2014 Cockatrice: Bite": Petrified for a day
Petrifying Gaze: A mirror turns it on itself
"2014 Medusa: Petrifying Gaze":
  effects: [{name: restrained, repeat_save: end, worsens_to: petrified}, {name: petrified, fails_by: 5}]
  affects: foes
  summary: A mirror turns it on itself
"2014 Basilisk: Petrifying Gaze": {affects: foes, summary: A mirror turns it on itself}
"2024 Homunculus: Bite":
  effects: [{name: poisoned, until: source-end}, {name: unconscious, rounds: 10, ends_on: damage, fails_by: 5}]
2014 Whelm:
  effects: [{name: grappled, gives: {includes: [grappled, restrained]}, escape_dc: 14, up_to_size: large, damage: 2d8+4 bludgeoning}]
  summary: Holds one Large or two Medium victims, who cannot breathe
"Minotaur: Charge": &gores "After a straight 10 ft run; counted in its attack. The victim is also shoved 10 ft"
"Minotaur Skeleton: Charge": *gores
"2024 Pirate Captain: Rapier":
  effects: [{name: flourish, on_self: true, rounds: 1, gives: {modifiers: [{on: attack, advantage: true, once: true}]}}]
Possession: >-
  It runs the body, safe from all but what targets undead, until the body drops, it leaves (a bonus action) or it is
  driven out
Pursuit: When someone ends a move within 120 ft; it must land within 10 ft of them
Reflexive Antennae: {trigger: hit}
"Androsphinx: Roar": Use the three in order
"Sphinx of Valor: Roar": Use the three in order
"Androsphinx: First Roar": &roar {reach: 500 ft emanation}
"Androsphinx: Second Roar": *roar
"Androsphinx: Third Roar": *roar
Slaying Longbow: A failure kills a target of 100 hit points or less; others need not save
Slaying Bow: A failure kills a target of 100 hit points or less
Smother: The victim cannot breathe
2024 Smother: The victim cannot breathe, and takes half of the rug's damage
Spores: Holy water ends it
"Sprite: Shortbow": A save of 5 or less also puts the victim to sleep, until hurt or shaken
Blood Drain: It lets go after draining 10; an action pulls it off
Proboscis: An action pulls it off
Unnerving Mask: &unnerving {summary: On one who starts a turn within 30 ft, reach: range 30 ft, targets: 1, trigger: null}
Unnerving Gaze: *unnerving
Vortex: The victim cannot speak spells
War Cry: For itself or one ally
Web: "The web has AC 10 and 5 hit points, and burns easily"
Web Strand: "The web has AC 10 and 5 hit points, and burns easily"
Weight of Years: The victim looks 3d10 years older meanwhile
Whelm: Holds one Large or two Medium victims, who cannot breathe. DC 14 Strength pulls one out
2014 Whirlwind: A victim that hits a wall takes 1d6 for each 10 ft; one that it lands on saves (DC 13 Dex) or shares its fate
World-Shaking Movement:
  reach: 60 ft emanation
  effects: [{name: prone, up_to_size: medium}]
  summary: After moving. Everyone caught loses concentration
"2024 Giant Frog: Swallow":
  effects: [{name: swallowed, gives: {includes: [blinded, restrained]}, until: source-end, up_to_size: small}]
  summary: After its next turn the victim takes 2d4 acid, and is spat out prone
"2024 Allosaurus: Claws": A target knocked down takes a Bite too

# Multiattacks that follow no pattern
"2014 Chuul: Multiattack": Tentacles only if it holds someone
"2014 Grick: Multiattack": {makes: Tentacles + Beak, summary: The Beak only if the Tentacles hit}
"2014 Glabrezu: Multiattack": Or 2 Pincer and a spell
"2024 Glabrezu: Multiattack": A spell may replace Pummel
"2024 Oni: Multiattack": A spell may replace one attack
"Hydra: Multiattack": {makes: 5 Bite, summary: One for each head}
"Lizardfolk: Multiattack": Two different weapons
"2014 Shambling Mound: Multiattack": Two hits grapple anyone up to Medium (DC 14), and Engulf follows
"2014 Tyrannosaurus Rex: Multiattack": On different targets
"2014 Vampire: Multiattack": {makes: Unarmed Strike + Unarmed Strike/Bite}
"2014 Vampire Spawn: Multiattack": {makes: Claws + Claws/Bite}
"2014 Violet Fungus: Multiattack": {makes: 2 Rotting Touch, summary: Roll 1d4 for the number}
"2014 Wereboar: Multiattack": {makes: Maul + Maul/Tusks}
"2014 Wererat: Multiattack": {makes: Shortsword/Hand Crossbow + Shortsword/Hand Crossbow/Bite}
"2014 Wyvern: Multiattack": Claws only in flight
"2014 Dragon Turtle: Multiattack": {makes: Bite + 2 Claw | Bite + Tail}
"2024 Clay Golem: Multiattack": Three only after Hasten
