version: 1

keys:
  foe: {type: entity, doc: Whom it sees.}
  trail: {type: vec, doc: Where it last saw them.}
  spot: vec

nodes:
  Strike: Action
  PickRoom: Action

trees:
  Monster:
    Selector:
      - If: foe
        abort: Both
        do: [{SubTree: Fight}]
      - If: trail
        do:
          - ForceSuccess: [{MoveTo: trail}]
          - Script: clear(trail)
      - Sequence:
          - Query: spot
            pick: Random
            do: [{WithinWalk: 5}]
          - MoveTo: spot
          - Wait: {seconds: 3, deviation: 2}

  # It stands in for a player.
  Hero:
    Selector:
      - If: foe
        abort: Both
        do: [{SubTree: Fight}]
      - Sequence: [PickRoom, {MoveTo: spot}]

  # A blow takes as long as a step.
  Fight: [{MoveTo: foe}, {Spend: 1}, Strike]
