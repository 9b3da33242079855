max_score: 30
score_aggregation: min
