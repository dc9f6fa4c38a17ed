"""The formats that serve every puzzle: JSON, JSON Lines, CSV and Parquet."""
