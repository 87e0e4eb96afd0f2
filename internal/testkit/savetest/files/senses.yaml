version: 1
trees:
  Sentry: [{WaitUntil: enemy}, {Note: sees}, {WaitUntil: "!enemy"}, End]
  Told: [{WaitForEvent: told}, {Note: told}]
  Ear: [{WaitUntil: heardAt}, {Note: hears}, {UnsetBlackboard: heardAt}]
  Skunk: [{Emit: Smell, radius: 4, strength: 1.5, delay: 2.5}, End]
  Victim:
    Selector:
      - Remembers: {sense: Hurt, within: 2, abort: Both, do: [{Work: cower, seconds: 60}]}
      - {Work: stand, seconds: 60}
