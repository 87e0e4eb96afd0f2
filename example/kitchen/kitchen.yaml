version: 1

# The chef plans on its own blackboard, and hands steps to its helper.
keys:
  patience: float  # how many seconds the guest will wait
  ordered: bool
  hot: bool
  ready: bool
  tofuBoard: {type: vec, default: [8.5, 2.5]}
  leekBoard: {type: vec, default: [23.5, 2.5]}
  pot: {type: vec, default: [16, 2.5]}
  hatch: {type: vec, default: [16, 7.5]}
  board: vec

trees:
  Helper:
    Assist: kitchen

domains:
  kitchen:
    types:
      ingredient: [tofu, leek]
    facts: [stocked(ingredient), cut(ingredient), added(ingredient)]
    resources: {stove: 1, ladle: 1}

    tasks:
      Cook:
        if: ordered
        do: [Soup, Serve]

      Soup:
        methods:
          made:
            if: ready
          miso:
            if: patience >= 15
            do: [Water, Prepare(tofu), Prepare(leek), Dissolve]
          instant: [Water, Pour]

      Water:
        methods:
          hot:
            if: hot
          heat: Heat

      Prepare:
        params: {what: ingredient}
        methods:
          added:
            if: added(what)
          cut:
            if: cut(what)
            do: Add(what)
          whole:
            do: [Cut(what), Add(what)]
            solo: true  # whoever cuts it carries it

      Heat:
        effects: hot
        seconds: 6
        uses: stove
        unattended: true
        run:
          - Wait: 6

      Cut:
        params: {what: ingredient}
        while: stocked(what)
        effects: cut(what); !stocked(what)
        seconds: 'what == "tofu" ? 4 : 5'
        run:
          - Script: 'board = what == "tofu" ? tofuBoard : leekBoard'
          - MoveTo: board
          - Wait: 'what == "tofu" ? 2.5 : 3.5'

      Add:
        params: {what: ingredient}
        if: hot && cut(what)
        effects: added(what)
        seconds: 1.5
        run:
          - MoveTo: pot
            within: 1.2
          - Wait: 0.3

      Dissolve:
        if: "all(x: ingredient, added(x))"
        effects: ready
        seconds: 3
        uses: ladle
        run:
          - MoveTo: pot
            within: 1.2
          - Wait: 3

      Pour:
        if: hot
        effects: ready
        seconds: 1.5
        uses: ladle
        run:
          - MoveTo: pot
            within: 1.2
          - Wait: 0.8

      Serve:
        if: ready
        effects: "!ordered"
        seconds: 1
        run:
          - MoveTo: hatch
            within: 0.5
