accepted/*:
  score: 100
partial/plain.py:
  score: 70
  secret/{1,2}-*:
    permitted: [AC]
  secret/3-extras:
    required: [WA]
    message: not the multiple of 3
partial/near.py:
  secret/2-large:
    score: [24, 26]
wrong_answer/skips_small:
  entrypoint: start.py
  score: 0
