"""Training on a user's own pairs, and reporting on them."""
