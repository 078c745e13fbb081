"""The code page's Python: it runs a student's file, explains its faults and checks exercises."""
