"""The disassembler's kernel. In it, `none` is an empty set of bodies, which gives their width."""
