"""Experiments on a trained ensemble. Each trains further networks, and gives their predictions pair by pair."""
