max_score: 50
score_aggregation: sum
require_pass: secret/1-small
input_validator_args: ["{{most}}"]
output_validator_args: [partial]
