# The tech tree of both sides. Distances are in tiles.
version: 1
resources: [gold]
start: [hall, worker]
population: 90
units:
  worker:   {cost: {gold: 50}, seconds: 8, from: hall, takes: 1, health: 40, damage: 3, range: 0.4, speed: 3, gathers: true}
  soldier:  {cost: {gold: 60}, seconds: 12, from: barracks, takes: 1, health: 110, damage: 9, range: 0.4, speed: 2.6}
  archer:   {cost: {gold: 70}, seconds: 13, from: barracks, needs: workshop, takes: 1, health: 60, damage: 10, range: 4.2, speed: 2.6}
  rider:    {cost: {gold: 85}, seconds: 14, from: barracks, needs: workshop, takes: 1, health: 100, damage: 11, range: 0.4, speed: 4.4}
buildings:
  hall:     {cost: {gold: 300}, seconds: 35, from: worker, size: 3, health: 1200, houses: 10, depot: 8}
  house:    {cost: {gold: 60}, seconds: 12, from: worker, size: 2, health: 250, houses: 8}
  barracks: {cost: {gold: 130}, seconds: 24, from: worker, size: 3, health: 600}
  workshop: {cost: {gold: 100}, seconds: 20, from: worker, needs: barracks, size: 2, health: 400}
  tower:    {cost: {gold: 125}, seconds: 20, from: worker, size: 2, health: 350, damage: 16, range: 4.7}
