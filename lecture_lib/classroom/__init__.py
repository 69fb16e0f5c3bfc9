"""Hand a student the notebooks, and open them."""
