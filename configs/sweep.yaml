# Every bundled problem against its example submissions. After a change that is meant to alter tests,
# scores or speed, run: judge sweep configs/sweep.yaml --update-baseline
name: Bundled problems
problems: "*.yaml"
exclude:
  - {problem: languages}
include:
  - {problem: puyo, submission: accepted, language: cpp, flags: sanitize}
  - {problem: range_sums, size: {n: 1000..8000}, submission: [accepted, time_limit_exceeded]}
repeats: 1
slowdown: 5  # CI runs this on shared machines, whose speed can vary threefold
baseline: sweep.baseline.json
