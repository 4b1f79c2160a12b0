"""The scale of the `size` that generators are given, from 1 for the least inputs."""

LARGEST_SMALL_SIZE = 12  # a brute force is expected to finish up to here
FULL_SIZE = 100
