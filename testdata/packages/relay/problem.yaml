problem_format_version: 2025-09
type: multi-pass
name: Relay
limits:
  time_limit: 1
allow_file_writing: true
