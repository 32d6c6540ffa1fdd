"""Long searches: jobs, threads, progress, checkpoints and clusters."""
