"""The offline PyTorch stage."""
