"""The inputs of the `belief`, policy (`move`) and `value` networks.

Each is declared once, as a field of a struct. To add one, declare it and have its network's
encoder set it. Weights are stored by the names of their inputs, so older ones load with zeros
for it.
"""
