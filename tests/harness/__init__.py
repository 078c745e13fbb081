"""What the tests and the benchmarks both use: a browser, page drivers and reference trainers."""
