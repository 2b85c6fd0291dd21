"""Stanford CoreNLP: fetching it, running it as a server, and asking it for parses."""
