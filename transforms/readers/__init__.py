"""From files to documents: `sources` lists them, `reading` and `duplicates` run on workers."""
