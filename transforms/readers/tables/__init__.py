"""CSV, TSV, JSON, JSON Lines and Parquet."""
