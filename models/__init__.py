"""Records, algorithms, training and metrics. Nothing here knows Beam or starts a process."""
