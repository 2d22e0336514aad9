"""Experiments that train many systems, and give their predictions pair by pair."""
