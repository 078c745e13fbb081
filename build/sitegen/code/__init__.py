"""The code page's examples and exercises, and what was measured of them."""
