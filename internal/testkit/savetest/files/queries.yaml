version: 1
# Each best item leads by a clear margin, so that no answer depends on ties or rounding.
trees:
  Hider:
    - Query: spot
      do:
        - Grid: {radius: 11, spacing: 1}
        - {Hidden: rival, margin: 0.3}
        - Near: {to: [9.4, 11.2], reach: 30}
    - End
  Racer:
    - Query: spot
      do:
        - Line: {from: [14.5, 2.5], to: [22.5, 2.5], spacing: 2}
        - Sooner: {than: rival, not: true}
        - PathLength: {prefer: High}
    - End
  Strider:
    - Query: spot
      do:
        - AlongPath: {to: [38.5, 22.5], spacing: 1}
        - Near: {to: [39.5, 23.5], reach: 60}
    - End
  Flooder:
    - Query: spot
      do:
        - WithinWalk: 12
        - Near: {to: [5.4, 12.6], reach: 20}
    - End
  Sifter:
    - Query: list
      count: 2
      do:
        - Circle: {radius: 5, spacing: 0.75, walls: true}
        - {Snap: 2, center: true}
        - Distinct: 0.5
        - {Value: item.x + item.y / 10, item: item, max: 6, prefer: High}
    - End
  Custom:
    - Query: spot
      do:
        - Corners: [Diagonal]
        - Nudge
        - Corners: [{East: {combine: Mean, worst: 0, best: 20}}]
        - North
        - South
    - End
  Picker:
    - {Query: found, pick: Random, do: [{Entities: 40, tag: bush}, Reachable]}
    - {Query: item, pick: Top, do: [{Ring: {radius: 2, spacing: 0.2}}, {Far: rival, reach: 20}]}
    - End
  Failer:
    - Inverter: [{Query: spot, do: [{Grid: {radius: 1, spacing: 1}}, {Distance: {min: 50}}]}]
    - End
  Chainer:
    - {Query: list, pick: All, do: [{Line: [9.5, 10.5], spacing: 2}, {Near: {reach: 10}}]}
    - Note: first
    - Query: spot
      exhaustive: true
      do:
        - FromPrevious: [{Grid: {radius: 3, spacing: 1}}]
        - FromTeam: {relation: Hostile, do: [{Visible: {combine: Any}}]}
        - Near: {to: [1.4, 8.4], reach: 20}
    - End
  Tasteful:
    - {Query: spot, do: [{Grid: {radius: 9, spacing: 1.5}}, {Slot: taste}]}
    - End
  Taste:
    Steps: [{Height: {worst: 0, best: 2}}]
  Wary:
    - Query: spot
      do:
        - Line: {from: [27, 13], to: [39, 13], spacing: 2}
        - {Influence: threat, prefer: High}
    - End
  Recaller:
    - Retry:
        - Wait: 0.05
        - {Query: found, do: [{SensedTargets: Hostile}, {SenseAge: 1}]}
    - End
  Quitter:
    Selector:
      - {If: quit, abort: LowerPriority, do: [End]}
      - Repeat: [{Query: item, do: [{Grid: {radius: 12, spacing: 4}}, {PathLength: {prefer: High}}]}]
  Hasty:
    - {Query: spot, do: [{Grid: {radius: 1, spacing: 1}}, {Near: {reach: 3}}]}
    - Count: hasty answers
    - Wait: 3600
