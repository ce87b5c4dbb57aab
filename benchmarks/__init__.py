"""Measurements. Run each as `python -m benchmarks.NAME`; docs/ holds the current figures."""
