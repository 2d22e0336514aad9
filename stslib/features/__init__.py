"""Numbers that describe a pair of analysed sentences."""
