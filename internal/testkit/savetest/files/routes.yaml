version: 1
trees:
  Beat: [{MoveAlong: stops}, End]
  Chaser: [{Note: sets out}, {MoveTo: quarry, within: 40, by: field}, End]
  Leaver: [{Note: sets out}, {MoveToNearest: stops, by: field}, End]
  Wide: [{Note: sets out}, {MoveTo: goal, pace: 0.5, detour: 3}, End]
