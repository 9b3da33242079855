problem_format_version: 2025-09
type: scoring
name: Multiples
limits:
  time_limit: 1
  code: 1
languages: [python3, cpp]
constants:
  factor: 3
  most: {value: 1000, tex: 10^3}
