# The guards scene. Edit a copy, and run it with: go run ./example guards --trees FOLDER
# A Selector takes the first branch that can run, and "abort" lets a branch break in on those below it.
version: 1

keys:
  hp: {type: float, default: 100}
  enemy: {type: entity, doc: Whom it sees now. Its sight sets and clears this.}
  threat: {type: vec, doc: Where it last sensed an enemy.}
  noise: {type: vec, doc: Where it last heard one.}
  spot: {type: vec, doc: Where it is going.}
  beat: {type: points, doc: "The round that it walks, if it has one."}
  doing:
    doc: Gives it its colour in the picture.
    values: [patrolling, investigating, hiding, shooting, searching, sneaking, attacking, fleeing, down]

nodes:
  Shoot: Action  # fires at the enemy, makes a noise, and may hit
  Return: Action # starts again out of sight, with full health

trees:
  guard:
    Selector:
      - If: hp <= 0
        abort: LowerPriority
        do: [{SubTree: Fall}]

      - If: hp < 50
        abort: LowerPriority
        do: [{SubTree: TakeCover}, {Wait: 3}, {Script: hp = 100}]

      # Under fire: get behind something, and then step out and shoot back.
      - Remembers: {sense: Heard, relation: Hostile, within: 1.5}
        abort: LowerPriority
        do:
          - Recall: threat
          - SubTree: TakeCover
          - Wait: 0.8
          - SubTree: StepOut
          - ForceSuccess: [{SubTree: Volley}]

      - If: enemy
        abort: Both
        do:
          - Parallel:
              - {KeepDistance: enemy, min: 3, max: 7}
              - Strafe: enemy
              - Repeat: [{SubTree: Volley}]

      # He has slipped away. Friends share out the places that he could have got to.
      - Remembers: {relation: Hostile}
        abort: LowerPriority
        do: [{Script: doing = "searching"; clear(noise)}, Search]

      - If: noise
        abort: LowerPriority
        do:
          - Script: doing = "investigating"
          - ForceSuccess: [{MoveTo: noise, within: 1.5}]
          - Script: clear(noise)

      - Sequence:
          - Script: doing = "patrolling"
          - SubTree: Patrol

  # The player, on autopilot: he picks a fight, runs when he is hurt, and lies low.
  intruder:
    Selector:
      - If: hp <= 0
        abort: LowerPriority
        do: [{SubTree: Fall}]

      - If: hp < 70
        abort: LowerPriority
        do:
          - Script: doing = "fleeing"
          - ForceSuccess: [{Flee: threat, distance: 16}]
          - ForceSuccess:
              - Query: spot
                do: [{CoverSpots: 6}, {Hidden: threat}, {Clearance: {max: 1}}, {Far: {from: threat, reach: 30}}]
              - MoveTo: spot
          - Wait: 20
          - Script: hp = 100

      - If: enemy
        abort: Both
        do:
          - Script: doing = "attacking"
          - KeepAiming: enemy
            do: [{Repeat: [Shoot, {Wait: 0.4}]}]

      - Remembers: {sense: Seen, within: 4}
        do: [{Wait: 0.2}]

      - Sequence:
          - Script: doing = "sneaking"
          - SubTree: Patrol

  # The nearest place that is out of the threat's sight. The claim keeps friends from taking the same one.
  TakeCover:
    - Script: doing = "hiding"
    - Query: spot
      claim: 1.5
      do:
        - CoverSpots: 8
        - Hidden: threat
        - Reachable
        - Near: {reach: 10}
    - MoveTo: spot

  StepOut:
    - Query: spot
      do:
        - WithinWalk: 4
        - Visible: {from: threat, margin: 0.3}
        - Near: {reach: 5}
    - MoveTo: spot
    - KeepAiming: threat
      do: [{Wait: 0.2}]

  Volley:
    - Script: doing = "shooting"
    - KeepAiming: enemy
      do:
        - Repeat: 3
          do:
            - ForceSuccess: [{ClearShot: enemy, do: [Shoot]}]
            - Wait: 0.3

  Patrol:
    Selector:
      - {MoveAlong: beat, repeat: loop, nearest: true, pace: 0.5}
      - Sequence:
          - Query: spot
            pick: Random
            do: [{Ring: {radius: 9, spacing: 3}}, Reachable]
          - {MoveTo: spot, within: 1, pace: 0.5}
      - Wait: 1

  Fall:
    - Script: doing = "down"
    - Wait: 2
    - Return
