version: 1

keys:
  # What everyone knows.
  player: {type: entity, shared: world}
  companion: {type: entity, shared: world}
  exit: {type: vec, shared: world}
  hp: {type: float, default: 100, shared: world, doc: The player's health.}
  shown: {type: entity, shared: world, doc: The plant that the companion is showing.}
  healed: {type: int, shared: world}
  bitten: {type: int, shared: world}
  # An agent's own.
  spot: vec
  errand: {type: entity, doc: The plant or the trap that is worth a detour.}
  prey: {type: entity, doc: Whom an enemy sees.}

nodes:
  Spring: Action
  Vanish: Action

trees:
  # One branch keeps asking where to be, while the other goes there.
  Companion:
    Parallel:
      - Repeat:
          - ForceSuccess: [{SubTree: FindLead}]
          - ForceSuccess:
              - If: "!errand"
                do: [{SubTree: FindErrand}]
          - Wait: 0.1
      - Repeat:
          - Selector:
              - If: errand
                abort: LowerPriority
                do:
                  - ForceSuccess:
                      - SubTree: UseObject
                        object: errand
                  - Script: clear(errand); clear(shown)
              - MoveTo: spot
              - Wait: 0.1

  FindLead:
    Selector:
      # On the golden path, and as far ahead as is comfortable.
      - Query: spot
        do:
          - From: player
            do:
              - AlongPath: {to: exit, spacing: 0.5, end: 9}
              - Distance: {min: 3, max: 6, worst: 3, best: 6}
              - Visible: {margin: 0.4}
      # Where the path turns out of view too soon, the place in view that is most nearly on the way.
      - Query: spot
        do:
          - Ring: {around: player, radius: 3.5, spacing: 1}
          - Visible: player
          - PathLength: {from: exit, prefer: Low}

  FindErrand:
    Query: errand
    do:
      - Selector:
          - If: hp < 60
            do:
              - Objects: {tag: plant, around: player, radius: 9}
          - Steps:
              - Objects: {tag: trap, around: player, radius: 9}
              - Crowding: {radius: 3, relation: Hostile, min: 1}
      - Visible: player
      - Near: {reach: 15}

  # The trees that the objects lend to their user.
  ShowPlant:
    - Script: shown = errand
    - TimeLimit: 8
      do: [{WaitUntil: "!shown"}]

  SpringTrap:
    - Wait: 0.2
    - Spring

  # The game asks this with no agent.
  FindLair:
    Query: spot
    pick: Random
    do:
      - From: player
        do:
          - AlongPath: {to: exit, spacing: 1, start: 10, end: 28}
          - Hidden: {margin: 1}
          - Distance: {min: 6}
      - Crowding: {radius: 4, relation: Friendly, max: 0}

  # It stands in for a person, who follows the companion and stops now and then.
  Player:
    Selector:
      - If: shown
        abort: Both
        do:
          - MoveTo: shown
            within: 1.8
          - Script: hp = 100; healed += 1; clear(shown)
      - Sequence:
          - ForceSuccess:
              - TimeLimit: {seconds: 6, deviation: 3}
                do:
                  - Repeat:
                      - MoveTo: companion
                        within: 2.8
          - Wait: {seconds: 0.8, deviation: 0.6}

  Enemy:
    - ForceSuccess:
        - TimeLimit: 25
          do:
            - WaitUntil: prey
            - MoveTo: player
              within: 1.2
            - Script: hp = max(hp - 15, 0); bitten += 1
    - Vanish
