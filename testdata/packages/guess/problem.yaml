problem_format_version: 2025-09
type: interactive
name: Guess
limits:
  time_limit: 0.5
  time_resolution: 0.5
