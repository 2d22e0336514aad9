"""Linguistic resources, and sentences analysed with them."""
