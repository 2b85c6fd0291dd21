"""The runner over PySpark."""
