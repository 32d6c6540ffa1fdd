"""The numbers of tilings of every length of a strip, with their recurrence."""
