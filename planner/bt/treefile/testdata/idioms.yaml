version: 1
keys:
  rounds: {type: int, default: 2}
  heat: {type: float, default: 0.5}
  mood: {values: [calm, angry]}
  armed: bool
trees:
  Main:
    - builtin.script: |
        heat = heat + 0.25 // warming up
        armed = not armed and mood != "angry"
    - Switch2: mood
      case_1: calm
      case_2: angry
      do: [{Say: calm}, {Say: angry}, {Say: neither}]
    - selector:
        - If: heat == 1
          do: [{Say: hot}, {SetBlackboard: mood, value: angry}]
        - Say: cool
    - Report: rounds
    - SubTree: Report
      n: 1
      flag: true
  Report:
    params: {n: , flag: armed}
    do:
      - IfThenElse: [{If: flag}, {Say: armed}, {Say: unarmed}]
      - Count: {rounds: n}
  Count:
    params: [rounds]
    do:
      - IfThenElse: [{If: rounds == 1}, {Say: one}, {Say: many}]
