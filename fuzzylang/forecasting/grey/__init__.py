"""Grey models: curves fitted to the running sum of a series."""
