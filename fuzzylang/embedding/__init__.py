"""The Python interface, which the command line and the notebook magic use too."""
