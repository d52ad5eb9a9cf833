"""Work on several cores: `workers` runs a search's threads, and `jobs` runs tasks in processes."""
