"""Whether two statements describe the same set of real points."""
