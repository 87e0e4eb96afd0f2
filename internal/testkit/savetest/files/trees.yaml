version: 1
trees:
  Timers:
    - ParallelAll:
        - Sequence: [{Wait: 4.5}, {Note: wait}]
        - Sequence: [{Sleep: 5500}, {Note: sleep}]
        - {Delay: 3.5, do: [{Note: delay}]}
        - Sequence: [{Wait: 6.5, deviation: 0.2}, {Note: about}]
    - End
  Events:
    - {Repeat: 3, do: [{WaitForEvent: bell}, {Note: bell}]}
    - End
  Cooling:
    - Selector:
        - {If: n >= 2, do: [End]}
        - {Cooldown: 4, do: [{Work: a, seconds: 0.5}, {Script: n += 1}]}
        - Wait: 0.05
  Once:
    - RunOnce: [{Script: paid += 1}, {Note: paid}]
    - RunOnce: [{Work: a, seconds: 2.5}]
    - Selector:
        - {RunOnce: {then_skip: false, do: [{Note: failed}, AlwaysFailure]}}
        - Script: n = 5
    - Wait: 0.3
  Limited:
    - ForceSuccess: [{TimeLimit: 2.5, do: [{Work: a, seconds: 60}]}]
    - Inverter: [{Timeout: 2000, do: [{Work: b, seconds: 60}]}]
    - End
  Repeating:
    - Wait: 0.4
    - {Repeat: 5, do: [{Wait: 1}, {Script: n += 1}]}
    - End
  Retrying:
    - Wait: 0.4
    - ForceSuccess: [{Retry: 3, do: [{ForceFailure: [{Wait: 1}, {Script: n += 1}]}]}]
    - Inverter: [{KeepRunningUntilFailure: [{Wait: 1}, {Script: paid += 1}, {If: paid < 2}]}]
    - End
  Remembering: # its sequence is at rest while the last Wait runs
    - Selector:
        - SequenceWithMemory: [{Note: first}, {Work: a, seconds: 1.4}, {If: phase == 3}, End]
        - Wait: 4
  Together:
    - Parallel:
        success_count: 2
        failure_count: 2
        do:
          - {Work: a, seconds: 0.5}
          - AlwaysFailure
          - {Work: b, seconds: 4.5}
          - {Work: c, seconds: 60}
    - End
  AllOf:
    - Selector:
        - ParallelAll: [{ForceFailure: [{Work: a, seconds: 0.5}]}, {Work: b, seconds: 2.5}, {Work: c, seconds: 4.5}]
        - Note: failed
    - End
  Background:
    - SimpleParallel: [{Work: main, seconds: 5.5}, {Work: back, seconds: 2.2}]
    - End
  Lingering:
    - Selector:
        - SimpleParallel:
            finish: Delayed
            do: [{ForceFailure: [{Work: main, seconds: 0.5}]}, {Work: back, seconds: 4.5}]
        - Note: failed
    - End
  Polling:
    - WhileDoElse: [{If: phase < 2}, {Work: a, seconds: 60}, {Work: b, seconds: 3}]
    - End
  Branching:
    - ParallelAll:
        - IfThenElse: [{If: phase == 0}, {Work: then, seconds: 4.5}, {Note: wrong}]
        - IfThenElse: [{ForceFailure: [{Wait: 1.5}]}, {Note: wrong}, {Work: else, seconds: 4}]
    - End
  Switching:
    - Switch:
        variable: phase
        cases: 0, 1
        do: [{Work: a, seconds: 60}, {Work: b, seconds: 60}, {Work: other, seconds: 3}]
    - End
  Shuffling:
    - Wait: 0.4
    - RandomSequence:
        - Sequence: [{Count: shuffled a}, {Wait: 1}]
        - Sequence: [{Count: shuffled b}, {Wait: 1}]
        - {Weight: 3, do: [{Count: shuffled c}, {Wait: 1}]}
        - Sequence: [{Count: shuffled d}, {Wait: 1}]
    - End
  Drawing:
    - Inverter:
        - RandomSelector:
            - ForceFailure: [{Count: drawn a}, {Wait: 1.5}]
            - ForceFailure: [{Count: drawn b}, {Wait: 1.5}]
            - ForceFailure: [{Count: drawn c}, {Wait: 1.5}]
            - {Weight: 0, do: [{Count: drawn never}]}
    - End
  Useful:
    - UtilitySelector:
        - {Score: phase, to: 3, do: [{Work: rising, seconds: 2}]}
        - {Weight: 0.7, do: [{Work: steady, seconds: 60}]}
        - {Weight: 2, do: [{Note: tried}, AlwaysFailure]}
    - End
  Reactive:
    - Inverter: [{ReactiveSequence: [{If: phase < 3}, {Work: a, seconds: 60}]}]
    - End
  Fallback:
    - ReactiveSelector: [{If: phase == 3, do: [{Work: high}]}, {Work: low, seconds: 60}]
    - End
  Watching:
    - Selector:
        - {If: phase == 2, abort: Both, do: [{Work: both, seconds: 60}]}
        - {If: phase == 1, abort: LowerPriority, do: [{Note: refused}, AlwaysFailure]}
        - {If: phase < 3, abort: Self, do: [{Work: self, seconds: 60}]}
        - End
  Polled:
    - Selector:
        - {Late: {abort: LowerPriority, do: [End]}}
        - {Early: {abort: Self, do: [{Work: early, seconds: 60}]}}
  Valued:
    - {If: phase >= 0, abort: Self, notify: value, do: [{Work: a, seconds: 3}]}
    - End
  Served:
    - {Tally: 0.5, do: [{Work: a, seconds: 4.5}]}
    - End
  Guarded:
    - {Note: wrong, _skipIf: phase == 0}
    - {Work: a, seconds: 1.5, _skipIf: phase > 0, _onSuccess: n += 1, _post: n += 10}
    - {Work: b, seconds: 60, _while: phase < 3, _onHalted: n += 100}
    - {Note: wrong, _successIf: phase == 3, _post: paid += 1}
    - Inverter: [{Note: wrong, _failureIf: phase == 3, _onFailure: n += 1000}]
    - End
  Inverted:
    - Inverter: [{ReactiveSequence: [{Inverter: [{If: phase == 2}]}, {Work: a, seconds: 60}]}]
    - Selector: [{Inverter: [{If: phase == 2}]}, {Work: b, seconds: 2}]
    - {Precondition: never, else: SKIPPED, do: [{Note: wrong}]}
    - {Precondition: flag, else: SUCCESS, do: [{Note: wrong}]}
    - End
  Calling:
    - {SubTree: Earn, wage: 1, time: 1.5, purse: paid, _skipIf: phase > 0, _post: n += 1}
    - {SubTree: Twice, wage: 10, _while: phase < 3, _onHalted: n += 10}
    - End
  Earn:
    params: {wage: , purse: , time: 1}
    do: [{Work: earn, seconds: time}, {Script: purse += wage}]
  Twice:
    params: [wage]
    do:
      - {SubTree: Earn, purse: paid, _autoremap: true}
      - {SubTree: Earn, purse: paid, wage: wage * 10, time: 60}
  Slotted:
    - ParallelAll:
        - Slot: orders
        - {Slot: spare, do: [{Work: default, seconds: 60}]}
        - {Slot: empty, do: [{Work: unfilled, seconds: 7.5}]}
    - End
  Errand: [{Work: errand, seconds: 0.2}, {Slot: inner}, {Note: back}]
  Chore: [{RunOnce: [{Note: chore}]}, {Repeat: 2, do: [{Work: chore, seconds: 2}]}]
  Break: {Work: break, seconds: 3}
  Sleepers:
    - ParallelAll: [OnKey, OnEvent, OnEither, {Sequence: [{WaitUntil: phase == 1 && count(bell) == 1}, {Note: until}]}]
    - End
  Walker: [Walk, End]
  Packed: [Pack, End]
  Gamepad:
    - ParallelAll:
        - Sequence: [{Aim: [0, 0], seconds: 2.5}, {Note: aimed}, {Press: 63, aim: [30, 0], seconds: 2}, {Note: fired}]
        - Sequence: [{Press: 3, seconds: 5.5}, {Note: pressed}]
    - End
  Steering:
    - Parallel:
        success_count: 1
        do:
          - {Steer: seek, target: [20, 16], distance: 0.3}
          - {Steer: wander, weight: 0.02}
    - End
  Flicker: {If: never} # fails in every frame
  Relief: [{Work: new, seconds: 2}, End]
  Swapped: {Work: old, seconds: 60}
