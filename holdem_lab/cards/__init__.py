"""Cards, the 1,326 holdings, the 169 starting hands and the evaluator."""
