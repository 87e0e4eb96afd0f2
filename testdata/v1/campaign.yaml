version: 1
waves:
  probe:
    units: {soldier: 2}
    from: gate
    to: [40, 5]
    after: 3
  horde:
    units: {soldier: 2, archer: 1}
    from: [2, 30]
    follows: probe
    after: 2
    every: 4
    times: 2
    state: uncontrolled
  guards:
    units: {archer: 1}
    from: gate
    if: alarm
    state: defend
