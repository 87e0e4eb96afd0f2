version: 1
keys:
  hp: {type: float, default: 100}
  enemy: entity
  cover: vec
  beat: points
  seat: entity
  rounds: {type: int, shared: team}
trees:
  Guard:
    Selector:
      - If: enemy && hp < 30
        abort: Both
        do:
          - {SubTree: Hide, threat: enemy}
      - If: seat
        do:
          - {SubTree: UseObject, object: seat}
          - Script: clear(seat)
      - StateMachine:
          - State: Walk
            do:
              - MoveAlong: beat
              - Transition: {to: Rest, when: Done}
          - State: Rest
            do:
              - Script: rounds += 1
              - Transition: {to: Walk, after: 60}
  Hide:
    params: {threat: , time: 60}
    do:
      - Query: cover
        do:
          - Grid: {radius: 8, spacing: 1}
          - Hidden: threat
          - Near: {reach: 10}
      - MoveTo: cover
      - Wait: time
