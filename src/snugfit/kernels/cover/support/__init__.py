"""The support engine: dear at each node, but it visits far fewer where the search is deep."""
