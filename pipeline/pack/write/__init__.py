"""The formats that levelsmith writes: Parquet, JSON, JSON Lines and CSV, with their schemas."""
