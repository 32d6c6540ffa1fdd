"""Pictures as plain shapes, and the files and pages made of them."""
