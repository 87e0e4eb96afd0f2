version: 1
domains:
  soup:
    types: {ingredient: [tofu, leek, onion]}
    facts: [cut(ingredient)]
    resources: {knife: 2, stove: 1}
    tasks:
      Cook: {do: [Heat, Cut(tofu), Cut(leek), Cut(onion), Serve]}
      Heat: {effects: hot, seconds: 4, uses: stove, unattended: true, run: [{Count: heat begun}, {Wait: 4}, {Count: heat done}]}
      Cut:
        params: {what: ingredient}
        effects: cut(what)
        seconds: 2
        uses: knife
        run:
          - Switch: {variable: what, cases: "tofu, leek", do: [{Count: tofu begun}, {Count: leek begun}, {Count: onion begun}]}
          - Wait: 2
          - Count: cuts done
      Serve:
        if: "hot && all(x: ingredient, cut(x))"
        effects: served
        run: [{Count: served}]
  trip:
    pinned: true
    tasks:
      Travel: {do: [Pack, Shop(market), Return]}
      Pack: {effects: packed, seconds: 0.5, run: [{Work: pack, seconds: 0.5}]}
      Shop:
        params: {where: vec}
        lazy: true
        expects: there
        do: [Go(where), "Trade(3, 0.5)", "Trade(4, 1)"]
      Go: {params: {to: vec}, if: packed, effects: there, run: [{Note: sets out}, {MoveTo: to}]}
      Trade: {params: {price: int, time: float}, effects: coins += price, run: [{Work: trade, seconds: time}]}
      Return: {if: there, effects: home, run: [{Work: return}]}
  dine:
    types: {dish: [a, b, c, d, e, f], guest: [ann, bo]}
    facts: [tasted(guest)]
    fixed: ["menu(dish, dish, dish)"]
    given: ["menu(f, f, f)", tasted(bo)]
    tasks:
      Dine:
        methods:
          feast: {if: rich && tasted(bo), do: [Order]}
          bread: [Bake]
      Order: {choose: {x: dish, y: dish, z: dish}, do: ["Feast(x, y, z)"]}
      Feast: {params: {x: dish, y: dish, z: dish}, if: "menu(x, y, z)", effects: fed, run: [{Work: feast, seconds: 2}]}
      Bake: {while: "!fed", effects: fed, run: [{Work: bake, seconds: 60}]}
  juggle:
    tasks:
      Toss: {effects: fed, run: [{Wait: 0.9}, {Script: tries += 1}, AlwaysFailure]}
  enter:
    tasks:
      Enter: {if: open && !home, effects: home, run: [{Work: enter}]}
  save:
    tasks:
      Save: {if: coins < 4, effects: coins += 1, run: [{Count: deposits begun}, {Wait: 1}]}
trees:
  Chef: [{Plan: soup}, End]
  Helper: {Assist: soup}
  Traveller: [{Plan: trip}, End]
  Diner: [{Plan: dine}, End]
  Clumsy: [{Inverter: [{Plan: juggle, tries: 4}]}, End]
  Stumped: {Plan: enter, repeat: true}
