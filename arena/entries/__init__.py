"""From the files that were handed in to a snapshot: layout, languages and build recipes."""
