"""The benchmark. Each speed is given as a ratio of two things that are measured in one run."""
