"""`D1`, `D2` and `D3`: regression by least distance, under the drastic product or `min`."""
