"""The local runner: a pool of processes on this machine."""
