version: 1

keys:
  spot: vec
  prey: {type: entity, doc: The explorer whom a goblin sees.}
  knocks: {type: int, shared: world}

nodes:
  Knock: Action

trees:
  # It goes to one far place after another, by whatever jumps, falls and ladders that takes.
  Explorer:
    Selector:
      - Sequence:
          - Query: spot
            pick: Top
            share: 0.3
            do:
              - StandingPlaces: 12
              - Reachable
              - Distance: {prefer: High}
          - MoveTo: spot
      - Wait: 0.5

  # It keeps to its ledge until it sees an explorer.
  Goblin:
    Selector:
      - If: prey
        abort: LowerPriority
        do:
          - Cooldown: 3
            do:
              - TimeLimit: 5
                do: [{MoveTo: prey, within: 1}]
              - Knock
      - TimeLimit: 4
        do: [{PatrolLedge: {pause: 0.5, pace: 0.5}}]
