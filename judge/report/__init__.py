"""Turns results into text, JSON, XML or a page. Decides nothing and prints nothing."""
