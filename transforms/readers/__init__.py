"""From files to documents: `listing` runs on the driver, `reading` and `duplicates` on workers."""
