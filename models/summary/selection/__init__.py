"""The ILP that chooses the lines, and their order."""
