# What online judges import for a solver.
# ruff: noqa
import bisect, collections, functools, heapq, itertools, math, re, string, sys
from typing import *
from bisect import bisect_left, bisect_right, insort
from collections import *
from functools import *
from heapq import *
from itertools import *
from math import ceil, floor, gcd, inf, sqrt
