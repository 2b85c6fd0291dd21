"""Web pages, crawls, feeds and Markdown, and the pieces of HTML in mail and table cells."""
