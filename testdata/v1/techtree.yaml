version: 1
resources: [wood, iron]
start: [lodge, serf]
population: 60
units:
  serf: {cost: {wood: 30}, seconds: 5, from: lodge, takes: 1, gathers: true}
  slinger:
    cost: {wood: 20, iron: 35}
    seconds: 9
    from: lodge
    needs: [forge]
    takes: 2
    health: 45
    damage: 8
    reload: 1.5
    range: 5
    speed: 3
    sight: 11
    share: 0.5
buildings:
  lodge: {cost: {wood: 200}, seconds: 25, from: serf, size: 3, houses: 10, depot: 12}
  forge: {cost: {iron: 70}, seconds: 14, from: serf, needs: lodge}
