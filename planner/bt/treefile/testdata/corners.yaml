# Each test here has the opposite result in BehaviorTree.CPP.
version: 1
keys:
  low: {type: int, default: 1}
  armed: {type: bool, default: true}
  heat: {type: float, default: 0.1} # and 0.2 more is not quite 0.3
  word: name
trees:
  Main:
    - Script: word = "a\tb"
    # A chain
    - IfThenElse: [If: low < 2 == armed, Say: chain, Say: wrong]
    - IfThenElse: [If: word == 'a\tb', Say: escape, Say: wrong]
    - IfThenElse: [If: heat + 0.2 != 0.3, Say: float, Say: wrong]
