grading: custom
grader_flags: 60
output_validator_flags: 1
