"""Facts about English, as TOML tables that can be extended without touching code."""
