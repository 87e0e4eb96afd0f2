version: 1

keys:
  # Those who have the same points share a flow field.
  there: points
  back: points
  goal: vec
  home: vec
  quarry: entity
  boat: entity
  placed: {type: bool, doc: Whether a hunter stands in its place in the ring.}

trees:
  Citizen:
    Sequence:
      - {MoveToNearest: there, within: 3}
      - {MoveToNearest: back, within: 3}

  # The head of a squad, real or virtual.
  Captain:
    Sequence:
      - SquadGo: goal
      - Wait: 2
      - SquadGo: home
      - Wait: 2

  Hunter:
    {Surround: quarry, distance: 2.5, placed: placed}

  Quarry:
    Sequence:
      - Wait: 6
      - MoveTo: goal
      - Wait: 6
      - MoveTo: home

  Bird:
    Parallel:
      - {Steer: flock}
      - {Steer: wander, weight: 0.3}
      - {Steer: avoid, among: friends}

  Passengers:
    Sequence:
      - {SquadFerry: goal, vehicle: boat, capacity: 6, wary: 7}
      - Wait: 2
      - {SquadFerry: home, vehicle: boat, capacity: 6, wary: 7}
      - Wait: 2
