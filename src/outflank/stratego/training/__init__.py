"""Self-play that fits the belief and the plans, tunes the terms and selects the armies."""
