version: 1
trees:
  Go: [{Count: walks begun}, {Retry: [{MoveTo: goal}]}, {Count: walks ended}, {Wait: 3600}]
  Think: [{ReactiveSequence: [AlwaysSuccess, {Work: think, seconds: 6}]}, End]
