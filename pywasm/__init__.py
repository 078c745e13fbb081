"""The seed lab's maths. Imports only NumPy, and runs in Pyodide and CPython alike."""
