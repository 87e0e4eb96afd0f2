version: 1
keys: {served: bool}
domains:
  tea:
    types: {thing: [water, cup]}
    facts: [hot(thing)]
    resources: {stove: 1}
    tasks:
      Serve:
        methods:
          properly: {if: "!served", do: [Heat(water), Heat(cup), Pour]}
      Heat:
        params: {what: thing}
        effects: hot(what)
        seconds: 2
        uses: stove
        run: [{Wait: 2}]
      Pour:
        if: "all(x: thing, hot(x))"
        effects: served
