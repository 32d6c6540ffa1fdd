"""Any exact-cover problem, in Knuth's DLX text."""
