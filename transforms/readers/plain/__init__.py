"""An article, and what plain text shows of itself: paragraphs, title, date and language."""
