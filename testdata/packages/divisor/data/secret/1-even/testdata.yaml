on_reject: break
grader_flags: min
output_validator_flags: 40
