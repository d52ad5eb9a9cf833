"""Self-play that fits the belief, tunes the terms and selects the armies."""
