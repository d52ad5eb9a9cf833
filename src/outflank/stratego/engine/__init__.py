"""What the thinking players share: a belief, a valuation, plans and one search."""
