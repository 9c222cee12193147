"""Matrices that numpy, scipy and MATLAB have saved, or that a program holds."""
