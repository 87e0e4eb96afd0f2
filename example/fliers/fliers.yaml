version: 1

keys:
  meals: {type: int, shared: world}
  caught: {type: int, shared: world}
  spot: vec
  foe: {type: entity, doc: Whom it sees of the other side.}

nodes:
  Catch: Action

trees:
  Sparrow:
    Selector:
      - If: foe
        abort: LowerPriority
        do:
          # A point in the air or on a roof, far from the hawk and out of its sight if any is.
          - Query: spot
            do:
              - Cylinder: {radius: 10, height: 5, spacing: 2.5}
              - Far: {from: foe, reach: 20}
              - Hidden: {from: foe, weight: 1}
          - MoveTo: spot
      # It lands for a meal, on a street or a roof.
      - Sequence:
          - Query: spot
            pick: Random
            do:
              - Grid: {radius: 14, spacing: 2, height: 0, walls: true}
              - Reachable
          - MoveTo: spot
            pace: 0.7
          - Wait: 1
          - Script: meals = meals + 1
          - FlyAt: 2
            wait: true
      - Wait: 0.2

  Hawk:
    Selector:
      - If: foe
        abort: LowerPriority
        do:
          - ForceSuccess:
              - TimeLimit: 4
                do: [{MoveTo: foe}, Catch]
          - FlyAt: 7
            wait: true
          - Wait: 2
      # Flat shapes are at the asker's own height, so it stays up.
      - Sequence:
          - Query: spot
            pick: Random
            do:
              - Ring: {radius: 18, spacing: 4}
              - Reachable
          - MoveTo: spot
            pace: 0.6
      - Wait: 0.2
