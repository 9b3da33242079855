# Handle "push x", "pop" and "min" (print the least value) on a stack. The last two never meet an
# empty one.
name: Minimum stack
limits: {time: 1s}

input:
  - line: {q: 1..10^5}
  - repeat: q
    one_of:
      push:
        - line: {op: {word: push}, x: -10^9..10^9}
        - let: {size: size+1}
      pop:
        - require: size > 0
        - line: {op: {word: pop}}
        - let: {size: size-1}
      least:
        - require: size > 0
        - line: {op: {word: min}}

solution: ../testdata/min_stack/accepted/running_minimum.cpp
submissions: ../testdata/min_stack
