"""One module for each command. Each imports its engines inside the function, to keep help quick."""
