version: 1
domains:
  idle:
    tasks:
      Rest: {effects: flag, run: [{Wait: 1}]}
trees:
  # It names every built-in node. Only the first and the last branch run.
  Catalogue:
    - Selector:
        - Sequence: [{RunOnce: [{Script: paid += 1}]}, AlwaysFailure]
        - If: never
          do: [{SubTree: Control}, {SubTree: Acts}, {SubTree: Asks}]
        - {If: n >= 2, do: [End]}
        - Sequence: [{Work: a, seconds: 2.2}, {Script: n += 1}]
  Control:
    - IfThenElse: [{ScriptCondition: flag}, AlwaysSuccess, AlwaysFailure]
    - Parallel: [{Wait: 1}, {Sleep: 5}]
    - ParallelAll: [{WaitForEvent: bell}, {WaitUntil: flag}]
    - RandomSelector: [{Weight: 2, do: [{Wait: 1}]}, {Chance: 0.5}]
    - RandomSequence: [{Cooldown: 1, deviation: 0.5, do: [{Wait: 1}]}, {Delay: 1, do: [{Wait: 1}]}]
    - ReactiveSelector: [{ForceFailure: [{Wait: 1}]}, {ForceSuccess: [{Wait: 1}]}]
    - ReactiveSequence: [{Inverter: [{If: flag}]}, {KeepRunningUntilFailure: [{Wait: 1}]}]
    - SequenceWithMemory: [{Precondition: flag, else: RUNNING, do: [{Wait: 1}]}, {Repeat: 2, do: [{Wait: 1}]}]
    - SimpleParallel: [{Retry: 2, do: [{Wait: 1}]}, {Slot: unused}]
    - StateMachine: [{State: A, do: [{Transition: {to: B, on: horn}}]}, {State: {name: B, ends: Success}}]
    - Switch: {variable: mood, cases: calm, do: [{TimeLimit: 1, do: [{Wait: 2}]}, {Timeout: 5, do: [{Wait: 2}]}]}
    - Switch2: {variable: n, case_1: 1, case_2: "{phase}", do: [&w {Wait: 1}, *w, *w]}
    - Switch3: {variable: n, case_1: 1, case_2: 2, case_3: 3, do: [*w, *w, *w, *w]}
    - Switch4: {variable: n, case_1: 1, case_2: 2, case_3: 3, case_4: 4, do: [*w, *w, *w, *w, *w]}
    - Switch5: {variable: n, case_1: 1, case_2: 2, case_3: 3, case_4: 4, case_5: 5, do: [*w, *w, *w, *w, *w, *w]}
    - Switch6: {variable: n, case_1: 1, case_2: 2, case_3: 3, case_4: 4, case_5: 5, case_6: 6, do: [*w, *w, *w, *w, *w, *w, *w]}
    - UtilitySelector: [{Score: hp, from: 100, to: 0, curve: Bell, do: [*w]}, *w]
    - WhileDoElse: [{If: flag}, {SetBlackboard: hp, value: 3}, {UnsetBlackboard: hp}]
  Acts:
    - {Remembers: {within: 2, abort: Self, do: [{Recall: spot, who: other, predict: 1}]}}
    - Aim: spot
    - Press: 1
    - {Emit: Hurt, to: other}
    - MakeNoise: 3
    - TellFriends: 3
    - Forget
    - MoveTo: spot
    - {MoveAlong: list, repeat: loop}
    - MoveToNearest: list
    - Steer: flock
    - {Surround: other, placed: flag}
    - SquadGo: spot
    - SquadSurround: other
    - {SquadFerry: spot, vehicle: other}
    - Parallel: [{HoldClaim: other}, {Sequence: [MoveToClaim, SpendClaim]}]
    - {SubTree: UseObject, object: other}
    - Plan: idle
    - Assist: idle
  Asks:
    - Query: list
      pick: All
      do:
        - {AlongPath: spot, spacing: 1}
        - Box: {width: 2, length: 2, height: 2, spacing: 1}
        - Circle: {radius: 2, spacing: 1}
        - Cone: {radius: 2, degrees: 90, spacing: 1}
        - CoverSpots: 3
        - Cylinder: {radius: 2, height: 2, spacing: 1}
        - Grid: {radius: 2, spacing: 1}
        - Items: list
        - {Line: spot, spacing: 1}
        - Previous
        - Ring: {radius: 2, spacing: 1}
        - Sphere: {radius: 2, spacing: 1}
        - WithinWalk: 3
        - Steps: [{Snap: 1}, ToWall, {Offset: 1}, Distinct]
    - Query: spot
      pick: Top
      do:
        - Grid: {radius: 2, spacing: 1}
        - Clearance: {min: 1}
        - {Crowding: 2, max: 1}
        - Direction: {max: 90}
        - {From: spot, do: [{Distance: {prefer: Low}}]}
        - FromPrevious: [{Far: {reach: 3}}]
        - FromSensed: {do: [Hidden]}
        - FromTeam: {do: [Visible]}
        - Height: {max: 2}
        - {Influence: threat, max: 1}
        - Near: {reach: 3}
        - PathLength: {max: 9}
        - Reachable
        - Sooner: other
    - Query: other
      pick: Random
      do:
        - Entities: 5
        - Objects: 5
        - SensedTargets
        - SenseAge: 2
        - SenseConfidence: 0.5
        - Tagged: gold
        - {TargetValue: hp, prefer: Low}
        - {Value: spot.x, item: spot, min: 0}
        - {Where: spot.y > 0, item: spot}
        - WhereTarget: flag
