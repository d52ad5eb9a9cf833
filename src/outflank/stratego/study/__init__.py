"""Tools with which a person studies Stratego. Each module stands alone."""
