version: 1

keys:
  # What Survey finds out.
  danger: {type: entity, doc: A burning car or a tank that is too near.}
  item: {type: entity, doc: A weapon that is lying nearby.}
  car: {type: entity, doc: The nearest whole car in the lot.}
  range: {type: float, doc: How far that car is.}
  exposed: {type: bool, doc: Whether nothing stands before it.}
  elbowRoom: {type: float, doc: How far the nearest car of any kind is.}
  # What the character holds.
  reach: float
  blast: float
  # Its own notes.
  doing: {values: [waiting, fleeing, fetching, approaching, attacking, backing, unsticking]}
  shunned: {type: entity, doc: What it last failed to reach. Survey passes over it for a while.}
  spot: vec
  centre: {type: vec, default: [24, 16]}
  # A car's or a tank's.
  hp: {type: float, default: 4}
  bay: vec
  exit: vec

nodes:
  Survey: Service
  Whim: Action
  Brake: Action
  Explode: Action
  Vanish: Action

trees:
  Character:
    Survey: {interval: 0.1}
    do:
      - Selector:
          - If: danger
            abort: Both
            notify: value
            do:
              - Script: doing = "fleeing"
              - SubTree: Retreat
                from: danger
          - If: item
            abort: Both
            notify: value
            do:
              - Script: doing = "fetching"
              - SubTree: Approach
                what: item
                within: 0.8
              - Press: {button: 1, seconds: 0.1}
          - If: car
            abort: Both
            notify: value
            do:
              - SubTree: Fight
          - Sequence:
              - Script: doing = "waiting"
              - Selector:
                  - MoveTo: centre
                    within: 2.5
                  - SubTree: Sidestep
              - Wait: 0.5

  Fight:
    Selector:
      - If: blast > 0 && elbowRoom < blast + 1.5
        abort: Both
        do:
          - Script: doing = "backing"
          - SubTree: Retreat
            from: car
      - If: exposed && range <= reach && (blast == 0 || elbowRoom > blast + 1)
        abort: Both
        do:
          - Script: doing = "attacking"
          - Press: {button: 0, aim: car, seconds: 1}
      - Sequence:
          - Script: doing = "approaching"
          - SubTree: Approach
            what: car
            within: 1.5

  Retreat:
    params: [from]
    do:
      - Query: spot
        do:
          - Grid: {radius: 7, spacing: 1}
          - Visible: self
          - Far: {from: from, reach: 10, weight: 2}
          - Near: {reach: 10}
          - Near: {to: centre, reach: 30}
      - TimeLimit: 1.5
        do:
          - MoveTo: spot
            within: 0.5

  Approach:
    params: [what, within]
    do:
      - Selector:
          - MoveTo: what
            within: within
          - Sequence:
              - SubTree: Sidestep
              - Script: shunned = what

  Sidestep:
    - Script: doing = "unsticking"
    - Query: spot
      do:
        - Grid: {radius: 3, spacing: 1}
        - Visible: self
        - Far: {reach: 2}
        - Whim
    - ForceSuccess:
        - TimeLimit: 1
          do:
            - MoveTo: spot

  Car:
    Selector:
      - If: hp <= 0
        abort: LowerPriority
        do:
          - SimpleParallel: [{Wait: 2}, Brake]
          - Explode
      - Sequence:
          - ForceSuccess:
              - MoveTo: bay
          - SimpleParallel: [{Wait: {seconds: 9, deviation: 6}}, Brake]
          - SubTree: Leave

  Tank:
    - ForceSuccess:
        - MoveTo: bay
          within: 2
    - SubTree: Leave

  Leave:
    - Retry:
        - MoveTo: exit
          within: 2
    - Vanish
