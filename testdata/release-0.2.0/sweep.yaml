problems: [sum.yaml]
baseline: baseline.json
