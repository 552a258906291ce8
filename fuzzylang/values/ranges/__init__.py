"""Where each operation is defined, and its range over intervals, in ordinary or in outward rounding."""
