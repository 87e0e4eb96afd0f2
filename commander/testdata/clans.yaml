version: 1
resources: [wood, iron]
start: [lodge, serf]
population: 60
units:
  serf:    {cost: {wood: 30}, seconds: 5, from: lodge, takes: 1, health: 25, damage: 2, gathers: true}
  axeman:  {cost: {wood: 35, iron: 15}, seconds: 8, from: camp, takes: 1, health: 80, damage: 12, reload: 1.5, speed: 3}
  slinger: {cost: {wood: 20, iron: 35}, seconds: 9, from: camp, needs: forge, takes: 1, health: 45, damage: 8, range: 5, speed: 3}
buildings:
  lodge:   {cost: {wood: 200}, seconds: 25, from: serf, size: 3, health: 700, houses: 10, depot: 10}
  hut:     {cost: {wood: 40}, seconds: 8, from: serf, size: 2, health: 150, houses: 6}
  camp:    {cost: {wood: 100}, seconds: 16, from: serf, size: 3, health: 400}
  forge:   {cost: {wood: 40, iron: 70}, seconds: 14, from: serf, needs: camp, size: 2, health: 300}
