"""Games from files. Start at `importer`, which reads one file into a batch.

`batches` adds and removes those, by the rule in `duplicates`. `name_files` names WTHOR's players.
"""
