"""Correlations, published figures and plots."""
