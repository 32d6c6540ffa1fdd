"""The library of rules. Each gives a solver its clauses, and a tutor its named deductions."""
