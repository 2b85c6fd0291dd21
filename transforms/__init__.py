"""Beam steps, readers, tables and the parser client."""
