version: 1
trees:
  Cross: [{Note: sets out}, {SquadFerry: goal, vehicle: vehicle, wary: 5}, End]
