"""Mail, as single messages and as mailboxes."""
