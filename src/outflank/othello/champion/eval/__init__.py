"""The evaluation: a small quantised network over pattern features.

Start with `patterns`, its inputs, and then `network`.
"""
