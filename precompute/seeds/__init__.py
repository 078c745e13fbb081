"""Seed grids: thousands of small networks, trained side by side in PyTorch."""
