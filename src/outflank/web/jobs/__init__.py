"""Work that outlasts a moment: `searches` streams it to the page, and `warmup` runs `compiler`."""
