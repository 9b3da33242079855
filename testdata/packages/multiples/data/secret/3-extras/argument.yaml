args: ["7"]
input_validator_args: ["10"]
