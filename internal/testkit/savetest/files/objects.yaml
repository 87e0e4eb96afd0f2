version: 1
trees:
  Sit: [{Work: sit, seconds: 3}, {Script: paid += 1}]
  Drink: [{Work: use, seconds: 0.5}, {Script: paid += 1}]
  UseOnce:
    - Selector: [{SubTree: UseObject, object: target}, {Note: failed}]
    - End
  Insist:
    - Retry: [{Wait: 0.25}, {SubTree: UseObject, object: target}]
    - End
  Book:
    - Selector: [{HoldClaim: target, _while: "!leave", _onHalted: paid = -1}, {Note: released}]
    - End
  DrinkTwice: # the well is ready between the two notes
    - {SubTree: UseObject, object: target}
    - ParallelAll:
        - Sequence: [{Wait: 4.5}, {Note: not yet}, {Wait: 1.7}, {Note: by now}]
        - Retry: [{Wait: 0.1}, {SubTree: UseObject, object: target}]
    - End
