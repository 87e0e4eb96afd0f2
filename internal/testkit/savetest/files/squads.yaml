version: 1
trees:
  March: [{Note: sets out}, {SquadGo: goal}, End]
  Wolf:
    - Count: wolves set out
    - Inverter: [{Surround: other, placed: placed}]
    - Count: wolves left
    - Wait: 3600
