"""The parts of formats that several genres have."""
