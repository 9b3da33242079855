name: Halves
validator_flags: float_tolerance 1e-3
limits:
  memory: 128
  time_multiplier: 3
