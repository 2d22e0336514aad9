"""Running the notebooks: their parameters, their run folders and the report."""
