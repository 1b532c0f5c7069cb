#!/usr/bin/env python3
"""Classroom 50 starts a Python file of this name. entry.sh does the work."""
import os

os.execvp("bash", ["bash", os.path.join(os.path.dirname(os.path.abspath(__file__)), "entry.sh")])
