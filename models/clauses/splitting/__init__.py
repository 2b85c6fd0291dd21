"""The rules that rewrite one parsed sentence as two."""
