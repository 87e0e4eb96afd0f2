version: 1
trees:
  Machine:
    - StateMachine:
        - Transition: {to: Dead, if: never}
        - State: Calm
          exit: n += 1
          do:
            - {Work: calm, seconds: 60}
            - Transition: {to: Busy, after: 5.5}
            - State: Asleep
              do:
                - Transition: {to: Awake, on: bell}
            - State: Awake
              exit: n += 10
              do:
                - Note: awake
                - Transition: {to: Alarmed, on: horn}
            - State: Alarmed # the bell and the horn come together, and each is taken
              do:
                - Transition: {to: Deep, on: bell}
            - State: Deep
              do:
                - StateMachine:
                    - State: One
                      do:
                        - {Work: one, seconds: 60}
                        - Transition: {to: Two, do: [Late]}
                    - State: Two
                      do: [{Note: two}]
        - State: Busy
          do:
            - {Work: busy}
            - Transition: {to: Dead, when: Success}
        - State: {name: Dead, ends: Success, do: [{Script: paid += 1}]}
    - End
  Nested:
    - StateMachine:
        - State: Outer
          do:
            - Transition: {to: Over, when: Done}
            - StateMachine:
                - State: First
                  do: [{Note: first}, {Transition: {to: Second, after: 0.3}}]
                - State: Second
                  do: [{Note: second}, {Transition: {to: Third, after: 4.2}}]
                - State: {name: Third, ends: Success}
        - State: {name: Over, ends: Success}
    - End
  Ending: # its first state's steps have failed long before it leaves
    - Inverter:
        - StateMachine:
            - State: Try
              do:
                - Note: tried
                - AlwaysFailure
                - Transition: {to: Wrong, when: Success}
                - Transition: {to: Last, when: Failure, if: phase == 2}
            - State: Wrong
              do: [{Note: wrong}]
            - State: {name: Last, ends: Failure, do: [{Work: last, seconds: 2}]}
    - End
