"""From the fits to what may be claimed: scores, intervals, verdicts and audits."""
